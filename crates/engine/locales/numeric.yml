_version: 2

numeric.stored:
  en: "This line stores %{got} to %{element}, where %{expected} is expected. No vector instruction made it, so it comes from an input, a constant, scalar code or the cube."
  zh: "这一行把 %{got} 写入 %{element}，而期望值是 %{expected}。它并非由矢量指令产生，而是来自输入、常量、标量代码或 Cube。"
