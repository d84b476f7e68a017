_version: 2

elementwise.variant.scalar:
  en: "A loop of GetValue and SetValue on one core. The vector unit stands idle."
  zh: "单核循环调用 GetValue 和 SetValue，Vector 单元始终空闲。"
elementwise.variant.single-buffer:
  en: "Vector calls with one buffer in each queue, so a copy waits for the arithmetic before it."
  zh: "矢量计算，每个队列只有一个缓冲区，搬入必须等待上一次计算完成。"
elementwise.variant.tuned:
  en: "Double buffered: the next tile is copied in while this one is computed."
  zh: "开启双缓冲：计算当前分块的同时搬入下一个。"
elementwise.strategy:
  en: "Each core streams its share: CopyIn, Compute, CopyOut"
  zh: "每个核按 CopyIn、Compute、CopyOut 流水处理自己的数据"

add.summary:
  en: "z = x + y, element by element: CopyIn, Compute, CopyOut."
  zh: "逐元素计算 z = x + y：CopyIn、Compute、CopyOut。"
abs.summary:
  en: "y = |x|, element by element: CopyIn, Compute, CopyOut."
  zh: "逐元素计算 y = |x|：CopyIn、Compute、CopyOut。"

spence.summary:
  en: "The dilogarithm of 1 − x, as scipy.special.spence, with Compare and Select in place of branches."
  zh: "1 − x 的二重对数，与 scipy.special.spence 一致；用 Compare 和 Select 代替分支。"
spence.variant.half-only:
  en: "Every step in half. The rounding errors add up beyond the tolerance."
  zh: "全程使用 half 计算，舍入误差累积后超出容差。"
spence.variant.tuned:
  en: "Widens half to float, and rounds once at the end."
  zh: "先把 half 转成 float 计算，最后只舍入一次。"
