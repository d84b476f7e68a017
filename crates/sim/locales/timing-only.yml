_version: 2

timing-only.read:
  en: "A timing-only run does not compute this value, so it reads as zero. If the kernel branches on it, the cycles may differ from a full run's."
  zh: "仅计时模式不计算这个值，读到的是 0。如果核函数依据它分支，周期数可能与完整运行不同。"
