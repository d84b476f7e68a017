_version: 2

input.sizes:
  en: "Give %{count} sizes: %{names}."
  zh: "请给出 %{count} 个维度：%{names}。"
input.dimension:
  en: "“%{text}” is not a size. Use positive whole numbers, such as 8,200,333."
  zh: "“%{text}”不是有效的维度大小。请使用正整数，例如 8,200,333。"
input.dimension-zero:
  en: "A size of 0 makes an empty tensor, which leaves no kernel to run."
  zh: "维度为 0 时张量为空，没有可运行的核函数。"
input.dimension-thousands:
  en: "“%{text}” starts with 0. Commas separate dimensions, so write 1024, not 1,024."
  zh: "“%{text}”以 0 开头。逗号用于分隔维度，请写 1024 而不是 1,024。"
input.dimension-huge:
  en: "%{text} is too large for a size."
  zh: "维度 %{text} 过大。"
input.brackets:
  en: "The brackets do not enclose one plain list, such as [8, 200, 333]."
  zh: "括号不匹配，或括号内不是单个列表。示例：[8, 200, 333]。"
input.gap:
  en: "A number is missing next to a separator."
  zh: "分隔符旁缺少数字。"
input.axis:
  en: "“%{text}” is not an axis. Use whole numbers, such as 0,-1."
  zh: "“%{text}”不是有效的轴。请使用整数，例如 0,-1。"
input.axis-range:
  en: "This shape has no axis %{axis}. Its axes run from %{min} to %{max}."
  zh: "该形状没有轴 %{axis}，轴的范围是 %{min} 到 %{max}。"
input.axis-twice:
  en: "%{first} and %{second} are the same axis. Name it once."
  zh: "%{first} 和 %{second} 是同一个轴，只需写一次。"
input.flag:
  en: "%{text?“%{text}” is neither true nor false|Use true or false}."
  zh: "%{text?“%{text}”|}应为 true 或 false。"
input.number:
  en: "Use a whole number from %{min} to %{max}%{text?, not “%{text}”|}."
  zh: "请填写 %{min} 到 %{max} 之间的整数%{text?，而不是“%{text}”|}。"
input.cores:
  en: "%{device} has %{max} vector cores. Use a whole number from 1 to %{max}."
  zh: "%{device} 有 %{max} 个 Vector 核，请填写 1 到 %{max} 之间的整数。"
input.one-core:
  en: "%{device} has only one core. Use 1."
  zh: "%{device} 只有一个核，请填写 1。"
input.tolerance:
  en: "%{text?“%{text}” is not a tolerance. |}Use zero or a positive number, such as 1e-3."
  zh: "%{text?“%{text}”不是有效的容差。|}请使用 0 或正数，例如 1e-3。"
input.choice:
  en: "%{choices?%{text?“%{text}” is not|Choose} one of: %{choices}.|%{text?There is no “%{text}”, and|There is} nothing to choose from.}"
  zh: "%{choices?%{text?“%{text}”不在可选范围内|请从以下各项中选择}：%{choices}。|%{text?没有“%{text}”，也|}没有可选项。}"
input.data:
  en: "%{text?“%{text}” is not|Use} uniform, normal, large, special, a range such as 0..10, or a list of values."
  zh: "%{text?无法识别“%{text}”。|}可用 uniform、normal、large、special、范围（如 0..10）或一组数值。"
input.range:
  en: "The range %{text} must run from a finite number to one at least as large."
  zh: "范围 %{text} 的两端必须是有限数，且下界不大于上界。"
input.unknown-knob:
  en: "%{operator} has no knob “%{name}”. %{choices?It has: %{choices}.|It has none.}"
  zh: "%{operator} 没有参数“%{name}”。可用参数：%{choices}。"
input.unknown-input:
  en: "%{operator} has no input “%{name}”. %{choices?It has: %{choices}.|It has none.}"
  zh: "%{operator} 没有输入“%{name}”。可用输入：%{choices}。"
input.unknown-output:
  en: "%{operator} has no output “%{name}”. %{choices?It has: %{choices}.|It has none.}"
  zh: "%{operator} 没有输出“%{name}”。可用输出：%{choices}。"
input.unknown-field:
  en: "%{operator} does not take “%{name}”."
  zh: "%{operator} 不接受“%{name}”。"
input.shape-empty:
  en: "A shape needs at least one dimension, such as 8,200,333."
  zh: "形状至少需要一维，例如 8,200,333。"
input.rank:
  en: "This shape has %{rank} dimensions; the most is %{max}."
  zh: "该形状有 %{rank} 维，最多支持 %{max} 维。"
input.file-missing:
  en: "%{name} came from a file, which a link cannot hold. Choose the file again, or use generated data."
  zh: "%{name} 来自文件，而链接无法保存文件。请重新选择文件，或改用生成的数据。"
input.file-mismatch:
  en: "The file for %{name} holds %{found}, but the case needs %{spec}."
  zh: "%{name} 的文件内容为 %{found}，但用例需要 %{spec}。"

link.holds-no-file:
  en: "A link cannot hold an uploaded file. Use generated data, or send the file along with the settings."
  zh: "链接无法保存上传的文件。请改用生成的数据，或将文件连同设置一起发送。"
link.no-case:
  en: "This link holds no case: the part after # should start with v=1."
  zh: "该链接不包含用例：# 之后的部分应以 v=1 开头。"
link.newer:
  en: "This link is of format version %{version}, from a newer ascope. Update to open it."
  zh: "该链接的格式版本为 %{version}，来自更新的 ascope，请更新后再打开。"
link.source-partial:
  en: "This link is cut off or damaged in the middle of its source. What came before that place is kept. Ask the sender for the link again, or for the files."
  zh: "该链接的源码部分被截断或已损坏，仅保留了损坏处之前的内容。请向分享者重新索取链接或源文件。"
link.cut-off:
  en: "This link is cut off. Defaults stand in for what is missing, so the numbers may differ from the sender's."
  zh: "该链接不完整。缺失部分已使用默认值，结果可能与分享者不同。"
link.source-damaged:
  en: "The source in this link is cut off or damaged. Ask for the whole link: chat programs often shorten long ones."
  zh: "链接中的源码不完整或已损坏。请索取完整链接：聊天软件常会截断长链接。"
