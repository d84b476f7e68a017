_version: 2

limit.tensor-bytes:
  en: "The tensors and workspace take %{size}; a full run holds at most %{limit}. Use a timing-only run, or a smaller shape."
  zh: "张量和 workspace 共 %{size}，完整运行最多容纳 %{limit}。请改用仅计时运行，或缩小形状。"
limit.elements:
  en: "%{name} has more than %{limit} elements, the most that even a timing-only run takes. A full run holds %{bytes} of tensors."
  zh: "%{name} 的元素数超过 %{limit}，这也是仅计时运行的上限。完整运行最多容纳 %{bytes} 的张量。"
limit.fits:
  en: "The shape %{shape} would work."
  zh: "形状 %{shape} 可以运行。"
limit.fits-by-mode:
  en: "The shape %{full} would work in a full run, and %{timed} in a timing-only one."
  zh: "完整运行可以使用形状 %{full}，仅计时运行可以使用 %{timed}。"
