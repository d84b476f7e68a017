_version: 2

param.shape.label:
  en: "Shape"
  zh: "形状"
param.shape.help:
  en: "1 to 8 dimensions, such as 8,200,333."
  zh: "1 到 8 维，例如 8,200,333。"
param.axes.label:
  en: "Reduce axes"
  zh: "归约轴"
param.axes.help:
  en: "Negative axes count from the end. None means all."
  zh: "负数表示从末尾数起，不选则归约所有轴。"
param.keepdim.label:
  en: "keepdim"
  zh: "keepdim"
param.keepdim.help:
  en: "Keeps each reduced axis, with size 1."
  zh: "保留归约轴，长度为 1。"
param.dtype.label:
  en: "dtype"
  zh: "数据类型"
param.dtype.help:
  en: "The type of the input and the output."
  zh: "输入和输出的数据类型。"
param.tile.label:
  en: "Tile (KiB)"
  zh: "分块大小（KiB）"
param.tile.help:
  en: "The most input in one tile. The tiler takes less where UB or the shape calls for it."
  zh: "每个分块最多容纳的输入数据量。受 UB 容量或形状限制时，Tiling 会取更小的值。"
param.buffers.label:
  en: "Buffers"
  zh: "缓冲区个数"
param.buffers.help:
  en: "Buffers in each queue. With 2, copies overlap the arithmetic."
  zh: "每个队列的缓冲区个数。取 2 即双缓冲，搬运与计算并行。"

tiling.view:
  en: "Outer × reduced × inner"
  zh: "外轴 × 归约轴 × 内轴"
tiling.tile:
  en: "Tile"
  zh: "分块"
tiling.tile-bytes:
  en: "Tile buffer"
  zh: "分块缓冲区"
tiling.buffers:
  en: "Buffers"
  zh: "缓冲区个数"
tiling.ub:
  en: "UB used"
  zh: "UB 占用"
tiling.jobs:
  en: "Jobs"
  zh: "任务数"
tiling.partial:
  en: "Partial results for each output"
  zh: "每个输出的部分结果数"
tiling.calls:
  en: "Calls for each row"
  zh: "每行的调用序列"
tiling.cores:
  en: "Cores used"
  zh: "使用核数"
tiling.share:
  en: "Elements for each core"
  zh: "每核元素数"
tiling.tiles:
  en: "Tiles for each core"
  zh: "每核分块数"

reduction.layout.last-axis:
  en: "Last axis: reduce along each row"
  zh: "尾轴归约：沿每一行归约"
reduction.layout.inner-axis:
  en: "Inner axis: accumulate whole rows"
  zh: "非尾轴归约：整行累加"
reduction.layout.folded:
  en: "Narrow rows: take several as one wide row"
  zh: "窄行：多行拼成一个宽行"
reduction.layout.transposed:
  en: "Short rows: transpose, so that every lane has work"
  zh: "短行：先转置，让每个通道都参与计算"
reduction.layout.gathered:
  en: "Very short rows: copy many at once, and regroup with Gather"
  zh: "极短行：整块搬入，再用 Gather 重排"
