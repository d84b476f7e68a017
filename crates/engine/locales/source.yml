_version: 2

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
  en: "There is room for %{count} %{count|value|values}."
  zh: "最多只能填写 %{count} 个值。"
form.no-positions:
  en: "%{name} is always an integer, so it may hold axes, indices or sizes, which cannot be guessed. Give it values such as 0,1, or a shape and a range such as 0..9%{browser?|, as in %{name}=%{dtype}[2]:0,1}."
  zh: "%{name} 只能是整数，可能用来表示轴、索引或尺寸，无法自动推测。请给出取值（如 0,1），或形状和范围（如 0..9）。%{browser?|例如 %{name}=%{dtype}[2]:0,1。}"
form.no-tiling:
  en: "%{name} seems to be tiling data, which cannot be guessed. Give its type and its words%{browser?|, as in %{name}=u32[2]:16384,8}, or add the host code that makes it."
  zh: "%{name} 看起来是 Tiling 数据，无法自动推测。请给出数据类型和各字段的值%{browser?|（例如 %{name}=u32[2]:16384,8）}，或添加生成它的 Host 侧代码。"
form.types:
  en: "%{operator} does not take %{given}. For (%{names}) its OpDef lists: %{choices}."
  zh: "%{operator} 不支持 %{given}。其 OpDef 为 (%{names}) 列出的类型组合是：%{choices}。"
form.no-types:
  en: "%{operator} lists no combination of data types that ascope has."
  zh: "%{operator} 列出的数据类型组合中，没有 ascope 支持的。"
form.command-line:
  en: "If main reads argv, give it its arguments %{browser?in the argv field|with --set 'argv=first second'}."
  zh: "如果 main 读取 argv，请%{browser?在 argv 一栏中|用 --set 'argv=first second' }提供参数。"
form.no-device:
  en: "The operator is registered only for %{configs}, which ascope does not simulate. It is run here on %{device}, so an error may not apply to its own chip."
  zh: "该算子只注册了 %{configs}，ascope 不模拟这些芯片。此处在 %{device} 上运行，因此报告的错误未必适用于它的目标芯片。"
form.other-device:
  en: "The operator is registered for %{configs}, and is run here on %{device}."
  zh: "该算子注册的芯片是 %{configs}，此处在 %{device} 上运行。"
form.bad-inferred:
  en: "InferShape gives %{name} the shape %{shape}, which no tensor can have. Give its shape."
  zh: "InferShape 推导出 %{name} 的形状为 %{shape}，不是有效的形状。请手动给出。"
form.file-too-long:
  en: "%{name} is %{spec}, which takes %{size} %{size|byte|bytes}, but the program's file has only %{length}."
  zh: "%{name} 为 %{spec}，需要 %{size} 字节，但程序中该文件只有 %{length} 字节。"
form.input-short:
  en: "%{name} is %{spec}, which fills only %{size} of the %{length} bytes that the program has room for. The rest is taken as zeros here; a device does not promise that."
  zh: "%{name} 为 %{spec}，只填满了程序所准备的 %{length} 字节中的 %{size} 字节。其余部分在这里按 0 处理，真实设备上并无此保证。"
form.output-padded:
  en: "The program writes %{length} bytes to %{name}. The first %{size|byte is|%{size} are} taken as %{spec}."
  zh: "程序向 %{name} 写入了 %{length} 字节，取其中前 %{size} 字节作为 %{spec}。"
form.generated-golden:
  en: "%{name} holds expected values, so it is never generated. Give an expectation for the output, or a file."
  zh: "%{name} 保存的是期望值，不能随机生成。请为输出指定期望结果，或提供文件。"
form.no-golden:
  en: "The program reads %{name}, which is made from a reference. Give an expectation for %{output}; until then the file does not exist."
  zh: "程序要读取 %{name}，它由参考结果生成。请为 %{output} 指定期望结果，否则该文件不存在。"
host.list-length:
  en: "A list has from 1 to %{limit} tensors."
  zh: "列表须包含 1 到 %{limit} 个 Tensor。"
source.not-built-in:
  en: "This build of ascope has no compiler, so it cannot run source or check against an expression."
  zh: "当前构建的 ascope 不含编译器，无法运行源码，也无法按表达式校验。"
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
verdict.more-blocks:
  en: "The case allows %{cores} %{cores|core|cores}, but the launch asks for %{blocks} blocks and so runs on more. To use fewer cores, launch fewer blocks."
  zh: "用例最多允许 %{cores} 个核，但核函数以 %{blocks} 个 block 启动，实际用了更多的核。如果想少用核，请减少 block 数。"
verdict.console-cut:
  en: "The program printed more than the %{size} that are shown."
  zh: "程序的输出过多，只显示前 %{size}。"
verdict.self-failed:
  en: "The program reports a failure: %{line}"
  zh: "程序报告了失败：%{line}"
verdict.self-blind:
  en: "The program reports success, but it does so too when its kernels' results are replaced by zeros. That is no evidence of right values."
  zh: "程序报告成功，但把核函数的结果全部换成 0 之后它同样报告成功，因此不能据此认定数值正确。"
form.part-of-golden:
  en: "%{name} is a file that the program reads, so it needs every value. To check a part, index the output instead."
  zh: "%{name} 是程序要读取的文件，需要给出全部数值。如只想校验一部分，请对输出使用下标。"
form.inferred-differs:
  en: "InferShape gives %{name} the shape %{inferred}, but its reference has %{reference}, which this run uses. In a graph, InferShape decides the size of the output."
  zh: "InferShape 推导出 %{name} 的形状为 %{inferred}，但其参考值的形状为 %{reference}，本次运行采用后者。在图模式下，输出的大小由 InferShape 决定。"
