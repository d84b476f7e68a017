_version: 2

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
