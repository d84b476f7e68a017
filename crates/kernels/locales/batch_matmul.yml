_version: 2

batch-matmul.summary:
  en: "c = a × b + bias for a batch of matrices, on the cube cores."
  zh: "在 Cube 核上批量计算 c = a × b + bias。"

batch-matmul.variant.iterate-sync:
  en: "Asks for one tile at a time, and waits for each."
  zh: "每次只请求一个分片，并等待它算完。"
batch-matmul.variant.iterate-async:
  en: "Takes one tile at a time, while the cube works on the next."
  zh: "逐个取回分片，同时 Cube 继续计算后面的分片。"
batch-matmul.variant.all-sync:
  en: "One IterateAll for each matrix, or part of one. The two cores take turns."
  zh: "每个矩阵（或其一块）调用一次 IterateAll，Cube 核与 Vector 核轮流工作。"
batch-matmul.variant.all-async:
  en: "IterateAll, with the next call made before the last is waited for."
  zh: "IterateAll：先发起下一次调用，再等待上一次的结果。"
batch-matmul.variant.batch-sync:
  en: "One IterateBatch for each group of matrices. The two cores take turns."
  zh: "每组矩阵调用一次 IterateBatch，Cube 核与 Vector 核轮流工作。"
batch-matmul.variant.batch-async:
  en: "IterateBatch, with the next call made before the last is waited for."
  zh: "IterateBatch：先发起下一次调用，再等待上一次的结果。"
batch-matmul.variant.n-batch-sync:
  en: "One IterateNBatch for all groups. Nothing comes back until all are done."
  zh: "一次 IterateNBatch 计算所有组，全部算完才返回。"
batch-matmul.variant.n-batch-async:
  en: "One IterateNBatch. GetBatchTensorC hands over each group as it is done."
  zh: "一次 IterateNBatch，每算完一组就由 GetBatchTensorC 取回。"
batch-matmul.variant.tuned:
  en: "Asynchronous, straight to GM. Batches small matrices, and shares large ones between cores."
  zh: "异步计算并直接写入 GM。小矩阵成批处理，大矩阵切分到多核。"

batch-matmul.shape.label:
  en: "M, N, K"
  zh: "M、N、K"
batch-matmul.shape.help:
  en: "Each product is M × K times K × N."
  zh: "每次矩阵乘为 M × K 乘以 K × N。"
batch-matmul.batches.label:
  en: "Batches"
  zh: "Batch 轴"
batch-matmul.batches.help:
  en: "There are B × Heads × G products. The name of a layout has N for the heads."
  zh: "共 B × Heads × G 次矩阵乘。排布名称中的 N 即 Heads。"
batch-matmul.dtype.label:
  en: "dtype"
  zh: "数据类型"
batch-matmul.dtype.help:
  en: "The type of a and b. The bias and c are f32."
  zh: "a 和 b 的数据类型。bias 和 c 均为 f32。"
batch-matmul.layout.label:
  en: "Layout"
  zh: "数据排布"
batch-matmul.layout.help:
  en: "The order of the axes of a, b and c. S counts a matrix's rows and D its columns."
  zh: "a、b、c 各轴的顺序。S 是矩阵的行，D 是矩阵的列。"
batch-matmul.transpose.label:
  en: "Transposed"
  zh: "转置"
batch-matmul.transpose.help:
  en: "The operands that are stored transposed: a as K × M, b as N × K."
  zh: "按转置存放的矩阵：a 存为 K × M，b 存为 N × K。"
batch-matmul.broadcast.label:
  en: "Broadcast along G"
  zh: "沿 G 轴广播"
batch-matmul.broadcast.help:
  en: "The operand whose G is 1, so that each of its matrices serves G products."
  zh: "G 轴为 1 的一方，它的每个矩阵参与 G 次矩阵乘。"
batch-matmul.bias.label:
  en: "Bias"
  zh: "Bias"
batch-matmul.bias.help:
  en: "One row for all matrices, a row for each (isBiasBatch), or none."
  zh: "所有矩阵复用一行、每个矩阵各一行（isBiasBatch），或不加 Bias。"
batch-matmul.group.label:
  en: "Matrices in a batch"
  zh: "每批矩阵数"
batch-matmul.group.help:
  en: "BatchNum: how many are in L1 together. Left blank or 0, the tiler picks a count that fits."
  zh: "即 BatchNum：同时放入 L1 的矩阵个数。留空或填 0 则由 Tiling 自动选择放得下的值。"
batch-matmul.batch-mode.label:
  en: "Batch mode"
  zh: "BatchMode"
batch-matmul.batch-mode.help:
  en: "For the layout NORMAL: a batch is less than L1, larger than L1, or a single matrix is."
  zh: "仅用于 NORMAL 排布：整批小于 L1、整批大于 L1，或单个矩阵就大于 L1。"
batch-matmul.output.label:
  en: "Results go to"
  zh: "结果输出到"
batch-matmul.output.help:
  en: "The vector core's UB, which then stores them, or straight to c in GM."
  zh: "先到 Vector 核的 UB 再由它写出，或直接写入 GM 中的 c。"

batch-matmul.strategy.iterate-sync:
  en: "Iterate and GetTensorC, synchronous"
  zh: "Iterate 加 GetTensorC，同步"
batch-matmul.strategy.iterate-async:
  en: "Iterate and GetTensorC, asynchronous"
  zh: "Iterate 加 GetTensorC，异步"
batch-matmul.strategy.all-sync:
  en: "IterateAll, synchronous"
  zh: "IterateAll，同步"
batch-matmul.strategy.all-async:
  en: "IterateAll, asynchronous"
  zh: "IterateAll，异步"
batch-matmul.strategy.batch-sync:
  en: "IterateBatch, synchronous"
  zh: "IterateBatch，同步"
batch-matmul.strategy.batch-async:
  en: "IterateBatch, asynchronous"
  zh: "IterateBatch，异步"
batch-matmul.strategy.n-batch-sync:
  en: "IterateNBatch, synchronous"
  zh: "IterateNBatch，同步"
batch-matmul.strategy.n-batch-async:
  en: "IterateNBatch and GetBatchTensorC, asynchronous"
  zh: "IterateNBatch 加 GetBatchTensorC，异步"
batch-matmul.strategy.tiling:
  en: "TCubeTiling, from the tiler"
  zh: "Tiling 得到的 TCubeTiling"

tiling.cube-cores:
  en: "Cube cores, vector cores"
  zh: "Cube 核数、Vector 核数"
tiling.n-num:
  en: "nNum, over all cores"
  zh: "nNum（各核合计）"
tiling.l1:
  en: "L1 used"
  zh: "L1 占用"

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
