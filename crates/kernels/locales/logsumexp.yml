_version: 2

logsumexp.summary:
  en: "y = ln Σ exp(x) over the chosen axes, as torch.logsumexp."
  zh: "沿所选轴计算 y = ln Σ exp(x)，与 torch.logsumexp 一致。"

logsumexp.variant.scalar:
  en: "One element at a time. Right, and far too slow."
  zh: "逐元素计算。结果正确，但远远太慢。"
logsumexp.variant.vector:
  en: "Vector calls on one core, with one buffer. Reads the input twice."
  zh: "单核、单 Buffer 的矢量计算，输入读两遍。"
logsumexp.variant.tuned:
  en: "All cores, double buffered. Reads the input once."
  zh: "多核并行，开启 Double Buffer，输入只读一遍。"

logsumexp.layout.scalar:
  en: "Element by element, through the scalar cache"
  zh: "经标量缓存逐元素访问"
logsumexp.layout.last-axis:
  en: "Last axis: reduce along each row"
  zh: "尾轴归约：沿每一行归约"
logsumexp.layout.inner-axis:
  en: "Inner axis: accumulate whole rows"
  zh: "非尾轴归约：整行累加"
logsumexp.layout.folded:
  en: "Narrow rows: take several as one wide row"
  zh: "窄行：多行拼成一个宽行"
logsumexp.layout.transposed:
  en: "Short rows: transpose, so that every lane has work"
  zh: "短行：先转置，让每个通道都参与计算"
logsumexp.layout.gathered:
  en: "Very short rows: copy many at once, and regroup with Gather"
  zh: "极短行：整块搬入，再用 Gather 重排"
