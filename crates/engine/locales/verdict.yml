_version: 2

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
