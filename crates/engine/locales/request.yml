_version: 2

input.dtype:
  en: "%{text?“%{text}” is not a dtype. |}Write the input as %{name}=f16[8,2048], or as %{name}=FILE.npy."
  zh: "%{text?“%{text}”不是数据类型。|}请写成 %{name}=f16[8,2048] 或 %{name}=FILE.npy。"
input.clashes:
  en: "%{name} is %{found}, but the other inputs need it to be %{spec}."
  zh: "%{name} 为 %{found}，但其他输入要求它是 %{spec}。"
input.unused:
  en: "This case does not use the input %{name}."
  zh: "该用例不使用输入 %{name}。"
input.disagrees:
  en: "The input %{name} is %{spec}, which disagrees with %{option}. An input fixes the shape and the dtype, so leave the option out."
  zh: "输入 %{name} 是 %{spec}，与 %{option} 不一致。形状和数据类型由输入决定，请去掉该选项。"
input.no-values:
  en: "%{option} needs values, and a timing-only run computes none."
  zh: "%{option} 需要数值，而仅计时模式不计算数值。"
input.fixed-outputs:
  en: "--output is for Ascend C source. A built-in operator's outputs follow from its inputs."
  zh: "--output 只用于 Ascend C 源码。内置算子的输出由其输入决定。"
input.output:
  en: "Write an output as %{name}=f16[8,2048], with no data."
  zh: "请把输出写成 %{name}=f16[8,2048] 的形式，不要带数据。"
file.too-many:
  en: "%{folder} has more than %{limit} files. Name the operator project's own folder."
  zh: "%{folder} 中的文件超过 %{limit} 个。请直接指定算子工程所在的目录。"
file.choose:
  en: "%{text} Name its folder, or add --entry NAME."
  zh: "%{text}请直接指定其目录，或加上 --entry NAME。"
file.unreadable:
  en: "Cannot read %{file}: %{cause}"
  zh: "无法读取 %{file}：%{cause}"
file.length:
  en: "%{file} has %{found} %{found|byte|bytes}, but %{spec} takes %{needed}."
  zh: "%{file} 有 %{found} 字节，而 %{spec} 需要 %{needed} 字节。"
archive.damaged:
  en: "%{file} is damaged, or is not a ZIP archive. Download or export it again."
  zh: "%{file} 已损坏，或者不是 ZIP 压缩包。请重新下载或导出。"
archive.encrypted:
  en: "%{file} needs a password. Unpack it, and open its folder."
  zh: "%{file} 需要密码。请先解压，再打开其中的目录。"
archive.method:
  en: "%{file} is compressed in a way that ascope does not read. Unpack it, and open its folder."
  zh: "ascope 不支持 %{file} 所用的压缩方式。请先解压，再打开其中的目录。"
archive.too-large:
  en: "%{file} holds more than %{limit}. Unpack it, and open the operator's own folder."
  zh: "%{file} 的内容超过了 %{limit}。请先解压，再打开算子所在的目录。"
