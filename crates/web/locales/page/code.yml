_version: 2

kind.kernel:
  en: "Kernel"
  zh: "核函数"
kind.program:
  en: "Program with main"
  zh: "Kernel 直调程序"
kind.project:
  en: "Operator project"
  zh: "算子工程"

welcome.title:
  en: "Run your own Ascend C"
  zh: "运行你自己的 Ascend C 代码"
welcome.lead:
  en: "Paste it into the editor, or drop files or a folder on the page. It runs as it is, and never leaves your device."
  zh: "把代码粘贴到编辑器，或把文件、文件夹拖到页面上。无需修改即可运行，代码不会离开你的设备。"
welcome.kernel:
  en: "A __global__ function alone. Its parameters become the form."
  zh: "只有一个 __global__ 函数即可，表单根据其参数生成。"
welcome.program:
  en: "With acl calls and <<<>>>. The files that it reads and writes become the form."
  zh: "含 main、acl 调用和 <<<>>>，表单根据它读写的文件生成。"
welcome.project:
  en: "op_kernel and op_host. Your OpDef becomes the form, and your TilingFunc runs."
  zh: "包含 op_kernel 和 op_host。表单根据 OpDef 生成，并运行你的 TilingFunc。"
welcome.examples:
  en: "Or start from an example"
  zh: "也可以从示例开始"

example.edit:
  en: "Edit as Ascend C"
  zh: "用 Ascend C 编辑"
example.narrowed:
  en: "The Ascend C version covers less than the built-in operator. Here it stands for %{fields}."
  zh: "Ascend C 版本的功能比内置算子少，这里对应的是 %{fields}。"

import.files:
  en: "Open files"
  zh: "打开文件"
import.files-label:
  en: "Open source files"
  zh: "打开源文件"
import.folder:
  en: "Open a folder"
  zh: "打开文件夹"
import.folder-label:
  en: "Open a folder of source"
  zh: "打开源码文件夹"
import.which:
  en: "Which operator?"
  zh: "打开哪个算子？"
import.several:
  en: "This folder holds several operator projects."
  zh: "该文件夹中有多个算子工程。"

drafts.title:
  en: "Drafts"
  zh: "草稿"
drafts.new:
  en: "New draft"
  zh: "新建草稿"
drafts.none:
  en: "There are no drafts yet."
  zh: "还没有草稿。"
drafts.outline:
  en: "%{saved} · Files: %{files} · Lines: %{lines}"
  zh: "%{saved} · %{files} 个文件 · %{lines} 行"
drafts.open-now:
  en: "Open now"
  zh: "当前草稿"
drafts.delete:
  en: "Delete the draft"
  zh: "删除草稿"
drafts.confirm:
  en: "Delete for good"
  zh: "确认删除"

code.title:
  en: "Code"
  zh: "代码"
code.editor:
  en: "Ascend C source"
  zh: "Ascend C 源码"
code.placeholder:
  en: "Paste Ascend C here"
  zh: "在此粘贴 Ascend C 代码"
code.loading:
  en: "Loading the editor…"
  zh: "正在加载编辑器…"
code.width:
  en: "Width of the editor"
  zh: "编辑器宽度"
code.files:
  en: "Files"
  zh: "文件"
code.add:
  en: "Add a file"
  zh: "新建文件"
code.rename:
  en: "Rename the file"
  zh: "重命名文件"
code.name:
  en: "File name"
  zh: "文件名"
code.name-hint:
  en: "A header needs the name that its #include gives. Other files may have any."
  zh: "头文件名须与 #include 中的一致，其他文件可任意命名。"
code.name-taken:
  en: "There is a file named %{file} already."
  zh: "已有名为 %{file} 的文件。"
code.name-ending:
  en: "End the name in .cpp, .asc or .h."
  zh: "文件名须以 .cpp、.asc 或 .h 结尾。"
code.close:
  en: "Remove the file from the draft"
  zh: "从草稿中移除文件"
code.unread:
  en: "%{file} is not compiled: nothing that runs includes it."
  zh: "%{file} 未参与编译：运行的代码没有包含它。"
code.errors:
  en: "Errors: %{count}"
  zh: "%{count} 个错误"
code.related:
  en: "This line has a part in: %{message}"
  zh: "与本行相关：%{message}"
code.completions:
  en: "Completions"
  zh: "补全建议"

search.find:
  en: "Find"
  zh: "查找"
search.replacement:
  en: "Replace with"
  zh: "替换为"
search.next:
  en: "Next"
  zh: "下一个"
search.previous:
  en: "Previous"
  zh: "上一个"
search.all:
  en: "Select all"
  zh: "全选"
search.match-case:
  en: "Match case"
  zh: "区分大小写"
search.regexp:
  en: "Regular expression"
  zh: "正则表达式"
search.by-word:
  en: "Whole word"
  zh: "全字匹配"
search.replace:
  en: "Replace"
  zh: "替换"
search.replace-all:
  en: "Replace all"
  zh: "全部替换"
search.go-to-line:
  en: "Go to line"
  zh: "跳转到行"
search.go:
  en: "Go"
  zh: "跳转"
drafts.explained:
  en: "Each edit is saved in this browser. Code that you replace stays here as a draft of its own."
  zh: "每次修改都会保存在本浏览器中。被替换掉的代码会另存为一份草稿。"
drafts.unsaved:
  en: "The browser's storage is full or turned off, so this draft is not saved. It lasts until you close this tab. Delete some drafts, or export it."
  zh: "浏览器存储已满或被禁用，草稿未能保存，关闭此标签页后将丢失。请删除一些草稿，或将其导出。"
drafts.not-saved:
  en: "Only in this tab"
  zh: "仅存在于此标签页"
import.tensor-format:
  en: "The page reads tensors from .npy and .bin files, and %{file} is neither. Save each tensor with numpy.save, and drop those files."
  zh: "页面只能从 .npy 和 .bin 文件读取张量，无法读取 %{file}。请用 numpy.save 分别保存各个张量后再拖入。"
import.archive-format:
  en: "%{file} was not unpacked. Drop one .zip by itself, or unpack it and drop its folder."
  zh: "未解压 %{file}。请单独拖入一个 .zip，或解压后拖入文件夹。"
import.no-tensor-left:
  en: "No tensor of this case is left for %{file}. Drop it on the tensor that it is meant for."
  zh: "当前用例中没有可以接收 %{file} 的张量。请把它拖到对应的张量上。"
