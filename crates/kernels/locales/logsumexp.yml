_version: 2

logsumexp.summary:
  en: "y = ln Σ exp(x) over the chosen axes, as torch.logsumexp."
  zh: "沿所选轴计算 y = ln Σ exp(x)，与 torch.logsumexp 一致。"

logsumexp.variant.scalar:
  en: "One element at a time. Right, and far too slow."
  zh: "逐元素计算。结果正确，但远远太慢。"
logsumexp.variant.vector:
  en: "Vector calls on one core, with one buffer. Reads the input twice."
  zh: "单核、单缓冲的矢量计算，输入读两遍。"
logsumexp.variant.tuned:
  en: "All cores, double buffered. Reads the input once."
  zh: "多核并行，开启双缓冲，输入只读一遍。"

logsumexp.layout.scalar:
  en: "Element by element, through the scalar cache"
  zh: "经标量缓存逐元素访问"
