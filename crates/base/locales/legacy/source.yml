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
  en: "“%{file}” cannot be a file's name."
  zh: "“%{file}”不能用作文件名。"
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
  en: "“%{text}” is not a macro definition. Write NAME or NAME=VALUE, with quotes around a value that has spaces."
  zh: "“%{text}”不是有效的宏定义。请写成 NAME 或 NAME=VALUE，值中含空格时请加引号。"
source.foreign-field:
  en: "Ascend C source does not take “%{name}”, which is for built-in operators. An attribute is set by its own name."
  zh: "Ascend C 源码不接受“%{name}”，它只用于内置算子。属性请按其自身的名称设置。"
source.not-built-in:
  en: "This build of ascope has no compiler, so it cannot run source or check against an expression."
  zh: "当前构建的 ascope 不含编译器，无法运行源码，也无法按表达式校验。"

link.source-damaged:
  en: "The source in this link is cut off or damaged. Ask for the whole link: chat programs often shorten long ones."
  zh: "链接中的源码不完整或已损坏。请索取完整链接：聊天软件常会截断长链接。"

form.required:
  en: "%{name} is required, so it cannot be left out."
  zh: "%{name} 是必选参数，不能省略。"
form.not-output:
  en: "%{name} is an input, not an output."
  zh: "%{name} 是输入，不是输出。"
form.not-input:
  en: "%{name} is an output, so it takes no data."
  zh: "%{name} 是输出，不需要提供数据。"
form.no-value:
  en: "%{name} has no default. Give it a value."
  zh: "%{name} 没有默认值，请填写。"
form.too-many-values:
  en: "There is room for %{count} values."
  zh: "最多只能填写 %{count} 个值。"
form.no-positions:
  en: "%{name} is always an integer, so it may hold axes, indices or sizes, which cannot be guessed. Give it values such as 0,1, or a shape and a range such as 0..9 (on the command line, %{name}=%{dtype}[2]:0,1)."
  zh: "%{name} 只能是整数，可能用来表示轴、索引或尺寸，无法自动推测。请给出取值（如 0,1），或形状和范围（如 0..9）。命令行中写作 %{name}=%{dtype}[2]:0,1。"
form.no-tiling:
  en: "%{name} seems to be tiling data, which cannot be guessed. Give its type and its words (on the command line, %{name}=u32[2]:16384,8), or add the host code that makes it."
  zh: "%{name} 看起来是 Tiling 数据，无法自动推测。请给出数据类型和各字段的值（命令行中写作 %{name}=u32[2]:16384,8），或添加生成它的 Host 侧代码。"
form.types:
  en: "%{operator} does not take %{given}. For (%{names}) its OpDef lists: %{choices}."
  zh: "%{operator} 不支持 %{given}。其 OpDef 为 (%{names}) 列出的类型组合是：%{choices}。"
form.no-types:
  en: "%{operator} lists no combination of data types that ascope has."
  zh: "%{operator} 列出的数据类型组合中，没有 ascope 支持的。"
form.command-line:
  en: "If main reads argv, give it its arguments: --set 'argv=first second' on the command line, or the argv field on the page."
  zh: "如果 main 读取 argv，请提供参数：命令行用 --set 'argv=first second'，页面上填写 argv 一栏。"
form.other-device:
  en: "The operator is registered for %{configs}, and is run here on %{device}."
  zh: "该算子注册的芯片是 %{configs}，此处在 %{device} 上运行。"
form.bad-inferred:
  en: "InferShape gives %{name} the shape %{shape}, which no tensor can have. Give its shape."
  zh: "InferShape 推导出 %{name} 的形状为 %{shape}，不是有效的形状。请手动给出。"
form.file-too-long:
  en: "%{name} is %{spec}, which takes %{size} bytes, but the program's file has only %{length}."
  zh: "%{name} 为 %{spec}，需要 %{size} 字节，但程序中该文件只有 %{length} 字节。"
form.input-short:
  en: "%{name} is %{spec}, which fills only %{size} of the %{length} bytes that the program has room for. The rest is taken as zeros here; a device does not promise that."
  zh: "%{name} 为 %{spec}，只填满了程序所准备的 %{length} 字节中的 %{size} 字节。其余部分在这里按 0 处理，真实设备上并无此保证。"
form.output-padded:
  en: "The program writes %{length} bytes to %{name}. The first %{size} are taken as %{spec}."
  zh: "程序向 %{name} 写入了 %{length} 字节，取其中前 %{size} 字节作为 %{spec}。"
form.generated-golden:
  en: "%{name} holds expected values, so it is never generated. Give an expectation for the output, or a file."
  zh: "%{name} 保存的是期望值，不能随机生成。请为输出指定期望结果，或提供文件。"
form.no-golden:
  en: "The program reads %{name}, which is made from a reference. Give an expectation for %{output}; until then the file does not exist."
  zh: "程序要读取 %{name}，它由参考结果生成。请为 %{output} 指定期望结果，否则该文件不存在。"

expect.shape:
  en: "%{name} has the shape %{shape}, but its expected values have %{expected}."
  zh: "%{name} 的形状为 %{shape}，但期望值的形状为 %{expected}。"
expect.raw-length:
  en: "The expected values of %{file} take %{length} bytes, which is not a whole number of %{dtype}."
  zh: "%{file} 的期望值共 %{length} 字节，不是整数个 %{dtype} 元素。"
expect.operator-inputs:
  en: "The reference of %{operator} needs inputs of these shapes, in order: %{shapes}. An expression can say more."
  zh: "%{operator} 的参考实现需要依次为这些形状的输入：%{shapes}。也可以改用表达式。"
expect.no-output:
  en: "This case has no output %{name}."
  zh: "该用例没有输出 %{name}。"

verdict.exit-code:
  en: "main returned %{code}."
  zh: "main 的返回值为 %{code}。"
verdict.not-written:
  en: "The program ended without writing all of %{name}."
  zh: "程序结束时没有完整写出 %{name}。"
verdict.input-changed:
  en: "The kernel changed its input %{name}. To check the new values, give %{name} an expectation."
  zh: "核函数修改了输入 %{name}。如需校验修改后的值，请为 %{name} 指定期望结果。"
verdict.guessed:
  en: "These shapes were not given, and come from defaults or InferShape: %{tensors}. If the kernel needs others, give them."
  zh: "以下形状未经指定，来自默认值或 InferShape：%{tensors}。如果核函数需要其他形状，请手动给出。"
verdict.console-cut:
  en: "The program printed %{size} more than is shown."
  zh: "程序的输出过多，另有 %{size} 未显示。"
