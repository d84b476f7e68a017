_version: 2

source.encoding:
  en: "%{file} is not UTF-8, from line %{line}. It may be in GBK: save it as UTF-8."
  zh: "%{file} 从第 %{line} 行起不是 UTF-8 编码，可能是 GBK。请另存为 UTF-8。"
source.utf-sixteen:
  en: "%{file} is in UTF-16. Save it as UTF-8."
  zh: "%{file} 是 UTF-16 编码。请另存为 UTF-8。"
source.binary:
  en: "%{file} is not UTF-8 text: it has NUL bytes, as a binary or UTF-16 file does."
  zh: "%{file} 不是 UTF-8 文本：其中含有 NUL 字节，可能是二进制文件或 UTF-16 文件。"
source.file-name:
  en: "%{file?“%{file}” cannot be a file's name|A file has no name}."
  zh: "%{file?“%{file}”不能用作文件名|有一个文件没有名称}。"
source.too-large:
  en: "The source is over the limit of %{limit}. Give only the kernel, its host code and their headers."
  zh: "源码超过了 %{limit} 的上限。请只提供核函数、Host 侧代码及其头文件。"
source.no-files:
  en: "There is no Ascend C source here. ascope reads .cpp and .asc files and their headers, outside build folders."
  zh: "没有找到 Ascend C 源码。ascope 会读取构建目录之外的 .cpp、.asc 文件及其头文件。"
source.several-projects:
  en: "There are several operator projects here. Choose one: %{choices}."
  zh: "这里有多个算子工程，请选择其一：%{choices}。"
source.skipped:
  en: "Files read: %{read}. Skipped: %{count}, in %{names}"
  zh: "已读取 %{read} 个文件，跳过 %{count} 个：%{names}"
source.define:
  en: "%{text?“%{text}” is not a macro definition. |}Write NAME or NAME=VALUE, with quotes around a value that has spaces."
  zh: "%{text?“%{text}”不是有效的宏定义。|}请写成 NAME 或 NAME=VALUE，值中含空格时请加引号。"
source.foreign-field:
  en: "Ascend C source does not take “%{name}”, which is for built-in operators. An attribute is set by its own name."
  zh: "Ascend C 源码不接受“%{name}”，它只用于内置算子。属性请按其自身的名称设置。"
saved.unreadable:
  en: "%{file} cannot be opened. %{cause}"
  zh: "无法打开 %{file}。%{cause}"
