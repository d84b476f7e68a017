_version: 2

matmul.operand-rank:
  en: "%{name} is %{spec}, but needs five dimensions in its layout's order, such as B, S, N, G, D."
  zh: "%{name} 为 %{spec}，但它应按所选排布的顺序有五维，例如 B、S、N、G、D。"
matmul.bias-rank:
  en: "%{name} is %{spec}, but needs two dimensions: one row or a row for each matrix, and N columns."
  zh: "%{name} 为 %{spec}，但它应为二维：一行或每个矩阵一行，共 N 列。"
matmul.mode-needs-normal:
  en: "Only the layout NORMAL has a choice of batch mode. In the others a batch must be less than L1."
  zh: "只有 NORMAL 排布可以选择 BatchMode，其他排布要求整批数据小于 L1。"
matmul.too-long:
  en: "TCubeTiling holds sizes and strides in 32 bits, so a matrix can have at most %{limit} rows, which lie at most as many elements apart, and there can be at most as many matrices."
  zh: "TCubeTiling 用 32 位保存大小和步长，因此矩阵的行数、相邻两行间隔的元素数以及矩阵个数都不能超过 %{limit}。"
