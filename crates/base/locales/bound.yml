_version: 2

bound.launch:
  en: "Bound by the launch, which takes %{launch}% of the time: the case is too small to load the device."
  zh: "瓶颈在核启动，占总耗时的 %{launch}%：用例太小，无法让设备满载。"
bound.waiting:
  en: "Bound by waiting: even the busiest pipe, %{pipe}, works only %{busy}% of the time."
  zh: "瓶颈在等待：最忙的 %{pipe} 流水也只有 %{busy}% 的时间在工作。"
bound.scalar:
  en: "Bound by scalar work: the scalar pipe is busy %{busy}% of the time."
  zh: "瓶颈在标量计算：Scalar 流水 %{busy}% 的时间处于忙碌状态。"
bound.copy-in:
  en: "Bound by copy-in: %{pipe} is busy %{busy}% of the time."
  zh: "瓶颈在搬入：%{pipe} 流水 %{busy}% 的时间处于忙碌状态。"
bound.compute:
  en: "Bound by compute: the %{pipe} pipe is busy %{busy}% of the time."
  zh: "瓶颈在计算：%{pipe} 流水 %{busy}% 的时间处于忙碌状态。"
bound.copy-out:
  en: "Bound by copy-out: %{pipe} is busy %{busy}% of the time."
  zh: "瓶颈在搬出：%{pipe} 流水 %{busy}% 的时间处于忙碌状态。"
