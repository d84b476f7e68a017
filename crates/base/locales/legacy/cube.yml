_version: 2

local.past-end:
  en: "%{call} reaches byte %{end} of %{memory}, which has %{size} bytes. Check the count, repeats and strides."
  zh: "%{call} 访问到 %{memory} 的第 %{end} 字节，而 %{memory} 只有 %{size} 字节。请检查元素个数、迭代次数和步长。"
local.exhausted:
  en: "InitBuffer asks for %{asked} bytes, but only %{left} of %{memory}'s %{size} are left. Use smaller tiles or fewer buffers."
  zh: "InitBuffer 申请 %{asked} 字节，但 %{memory}（共 %{size} 字节）只剩 %{left} 字节。请减小 Tile 或减少 Buffer 个数。"
local.misaligned:
  en: "%{call} needs an address in %{memory} that is a multiple of %{alignment} bytes, but %{address} is %{excess} past one."
  zh: "%{call} 要求 %{memory} 地址按 %{alignment} 字节对齐，但地址 %{address} 偏出 %{excess} 字节。"
local.wrong-memory:
  en: "%{call} needs this operand in %{memory}, but it is in %{found}. Check the position of its queue or buffer."
  zh: "%{call} 要求该操作数位于 %{memory}，但它位于 %{found}。请检查所属队列或 Buffer 的 TPosition。"
local.nz-overlap:
  en: "This ND2NZ copy writes some blocks of L1 twice, in no set order. dstNzC0Stride is usually the rows rounded up to 16, and dstNzNStride 1."
  zh: "这条 ND2NZ 搬运会重复写入 L1 的某些 DataBlock，且先后顺序不确定。dstNzC0Stride 通常取行数向上对齐到 16，dstNzNStride 取 1。"
local.path-not-simulated:
  en: "ascope does not simulate %{call} for %{ends}. The kernel may well be right."
  zh: "ascope 尚未模拟 %{ends} 通路的 %{call}，这不代表核函数有错。"

core.needs-vector:
  en: "%{call} needs a vector core, but this is a cube core, which has no UB. In a mixed kernel, guard it with ASCEND_IS_AIV."
  zh: "%{call} 只能在 Vector 核上执行，而当前是没有 UB 的 Cube 核。在 Mix 核函数中请用 ASCEND_IS_AIV 隔离。"
core.needs-cube:
  en: "%{call} needs a cube core, but this is a vector core. Launch on cube cores, and in a mixed kernel guard it with ASCEND_IS_AIC."
  zh: "%{call} 只能在 Cube 核上执行，而当前是 Vector 核。请在 Cube 核上启动；在 Mix 核函数中请用 ASCEND_IS_AIC 隔离。"
core.cube-not-simulated:
  en: "ascope does not simulate the cube of %{device}, which %{call} needs. The kernel may well be right. Use the device a2."
  zh: "%{call} 需要 Cube 单元，而 ascope 尚未模拟 %{device} 的 Cube，这不代表核函数有错。请改用 a2 设备。"

race.small-mmad:
  en: "Two Mmads use bytes %{first} to %{last} of %{memory}, and the first is too small for the cube to order them. Where (m / 16) × (n / 16) is below 10, follow an Mmad with PipeBarrier<PIPE_M>."
  zh: "两条 Mmad 都使用 %{memory} 的第 %{first}～%{last} 字节，而前一条规模太小，硬件不保证二者的顺序。(m / 16) × (n / 16) 小于 10 时，请在 Mmad 之后插入 PipeBarrier<PIPE_M>。"
mmad.bias-ignored:
  en: "cmatrixInitVal is true, so this Mmad starts from zero and ignores its bias. Set it to false."
  zh: "cmatrixInitVal 为 true，这条 Mmad 会从 0 开始累加，Bias 不生效。请将其设为 false。"
fixpipe.quant:
  en: "Fixpipe needs quantPre %{needed} to write %{dtype}, but is given %{given}."
  zh: "Fixpipe 输出 %{dtype} 时 quantPre 应为 %{needed}，但传入了 %{given}。"
fixpipe.no-stride:
  en: "Fixpipe's dstStride cannot be 0. For row-major output it is the elements in a row of the destination."
  zh: "Fixpipe 的 dstStride 不能为 0。ND 输出时，它是目的矩阵每行的元素个数。"
fixpipe.nz-columns:
  en: "For NZ output, Fixpipe's nSize must be a multiple of 16."
  zh: "NZ 输出时，Fixpipe 的 nSize 必须是 16 的倍数。"
fixpipe.nz-address:
  en: "For NZ output, Fixpipe needs a GM address that is a multiple of 32 bytes."
  zh: "NZ 输出时，Fixpipe 要求 GM 地址按 32 字节对齐。"

unit.never-filled:
  en: "This Fixpipe waits for ever: no Mmad has passed it these bytes of L0C. Give the last Mmad of the tile unitFlag 3."
  zh: "这条 Fixpipe 会一直等待：没有 Mmad 把这段 L0C 交给它。请把该 Tile 最后一条 Mmad 的 unitFlag 设为 3。"
unit.never-emptied:
  en: "This Mmad waits for ever: an earlier one passed these bytes of L0C on, and no Fixpipe has passed them back. Only the last Mmad of a tile takes unitFlag 3, and the Fixpipe needs 3 too."
  zh: "这条 Mmad 会一直等待：先前的 Mmad 已交出这段 L0C，却没有 Fixpipe 将其交还。每个 Tile 只有最后一条 Mmad 的 unitFlag 取 3，Fixpipe 也要取 3。"
unit.wait-first:
  en: "An instruction on %{pipe} waits for unit flags that only this later one flips, which ascope does not simulate. If it is an Mmad that adds to the same tile, the one before it needs unitFlag 2, not 3."
  zh: "%{pipe} 上有一条指令在等待的 unitFlag 要由程序中更靠后的这条指令翻转，ascope 尚未模拟这种写法。如果它是向同一 Tile 累加的 Mmad，它前面那条的 unitFlag 应为 2 而不是 3。"

cross.scalar:
  en: "CrossCoreSetFlag cannot be set on the scalar pipe. Name the pipe whose work the other core waits for."
  zh: "CrossCoreSetFlag 不支持 PIPE_S。请指定其他核需要等待的那条流水。"
cross.no-partner:
  en: "This mode of CrossCoreSetFlag joins cores that this one is not among. Mode 1 is for the vector cores of a mixed launch, and mode 2 for any core of one."
  zh: "当前核不在该 CrossCoreSetFlag 模式的同步范围内。模式 1 用于 Mix 核函数的 Vector 核，模式 2 用于 Mix 核函数的两类核。"
cross.never-set:
  en: "CrossCoreWaitFlag waits for ever: not every core that has to set flag %{id} does so. In mode 2, a cube core waits for both of its vector cores."
  zh: "CrossCoreWaitFlag 会一直等待：并非所有参与同步的核都设置了 flagId %{id}。模式 2 下，Cube 核要等它的两个 Vector 核都设置。"
cross.left-set:
  en: "Cross-core flag %{id} is still set on a core when the kernel ends, which can upset the next kernel."
  zh: "核函数结束时，仍有核没有等待核间同步标记 %{id}，可能影响下一个核函数。"
cross.sync-all:
  en: "SyncAll waits for ever: not every core of this kind reaches it. Each must call it, and there can be no more blocks than cores."
  zh: "SyncAll 会一直等待：并非所有同类核都到达。每个核都必须调用它，且 Block 数不能超过核数。"
cross.read-and-write:
  en: "One of blocks %{other} and %{block} reads bytes %{first} to %{last} of %{tensor} while the other writes them. Order the cube and the vector core with a cross-core flag, or wait for the Matmul call."
  zh: "Block %{other} 和 %{block} 对 %{tensor} 的第 %{first}～%{last} 字节一读一写，没有同步。请用核间同步标记为 Cube 核与 Vector 核排序，或先等待 Matmul 调用完成。"

matmul.never-answered:
  en: "The Matmul object waits for ever. Every core of a mixed launch must register it, and each wait needs an asynchronous call that answers it."
  zh: "Matmul 对象会一直等待。Mix 核函数的每个核都必须注册它，且每次等待都要有对应的异步调用。"
matmul.no-cube-core:
  en: "A Matmul object needs a cube core, but this launch has only vector cores. Make it a mixed or a cube launch."
  zh: "Matmul 对象需要 Cube 核，但本次只启动了 Vector 核。请改为 Mix 或纯 Cube 核函数。"
matmul.too-many:
  en: "A kernel can have at most %{limit} Matmul objects."
  zh: "一个核函数最多定义 %{limit} 个 Matmul 对象。"
matmul.no-tensors:
  en: "%{call} needs SetTensorA and SetTensorB first."
  zh: "调用 %{call} 之前需要先调用 SetTensorA 和 SetTensorB。"
matmul.empty:
  en: "A Matmul's M, N and K must each be at least 1."
  zh: "Matmul 的 M、N、K 都必须至少为 1。"
matmul.bias-not-tiled:
  en: "A bias is set, but the tiling leaves it no room. Enable the bias in the tiler."
  zh: "设置了 Bias，但 Tiling 没有为它预留空间。请在 Tiling 侧调用 EnableBias。"
matmul.no-workspace:
  en: "%{call} needs SetWorkspace first."
  zh: "调用 %{call} 之前需要先调用 SetWorkspace。"
matmul.no-system-workspace:
  en: "Results reach UB through the system workspace, but the Matmul object was registered without one."
  zh: "结果要经系统 workspace 才能到达 UB，但注册 Matmul 对象时没有传入系统 workspace。"
matmul.no-tile:
  en: "GetTensorC has no tile to give. Call Iterate first."
  zh: "GetTensorC 没有可取的分片。请先调用 Iterate。"
matmul.tile-in-workspace:
  en: "An asynchronous Iterate has put this tile in the workspace. Take it from there, or to UB."
  zh: "异步 Iterate 已把该分片写入 workspace。请直接从 workspace 读取，或取到 UB。"
matmul.result-too-large:
  en: "These results take %{needed} bytes, and all of UB has %{size}. Take them tile by tile, or write them to GM."
  zh: "这些结果共 %{needed} 字节，而 UB 总共只有 %{size} 字节。请逐个分片获取，或输出到 GM。"
matmul.ragged-rows:
  en: "ascope does not simulate placing a tile among rows of UB that are not whole blocks. Use the format ND_ALIGN, or write sequentially."
  zh: "UB 中的行未按 32 字节对齐时，ascope 尚未模拟非连续写。请使用 ND_ALIGN 格式，或开启连续写。"
matmul.sum-to-ub:
  en: "ascope does not simulate a sum over G whose results go to UB. Write them to GM."
  zh: "ascope 尚未模拟沿 G 轴求和并输出到 UB。请输出到 GM。"
matmul.ragged-base:
  en: "The base tile is %{base}, but each of its sizes must be a positive multiple of 16."
  zh: "基本块为 %{base}，但其各边都必须是 16 的正整数倍。"
matmul.overflow:
  en: "The tiling needs %{needed} bytes of %{memory}, which has %{size}. Use a smaller base tile, or fewer buffers."
  zh: "该 Tiling 需要 %{needed} 字节的 %{memory}，而可用的只有 %{size} 字节。请减小基本块或减少 Buffer 个数。"
matmul.two-layouts:
  en: "A batch needs A and B in the same layout."
  zh: "BatchMatmul 要求 A、B 矩阵的 Layout 相同。"
matmul.batch-multiple:
  en: "batchA is %{a} and batchB is %{b}. Both must be at least 1, and one a multiple of the other."
  zh: "batchA 为 %{a}，batchB 为 %{b}。两者都必须至少为 1，且成倍数关系。"
matmul.batch-g:
  en: "batchA is %{a} and batchB is %{b}, but they must be to each other as the G of A and of B are: %{ga} to %{gb}."
  zh: "batchA 为 %{a}，batchB 为 %{b}，但两者之比必须等于 A、B 的 G 轴之比 %{ga}:%{gb}。"
matmul.batch-crosses:
  en: "In BSNGD a batch cannot reach from one B into the next, so batchA (%{a}) and batchB (%{b}) must each divide their tensor's N × G."
  zh: "BSNGD 下一次 Batch 计算不能跨越 B 轴，batchA（%{a}）和 batchB（%{b}）必须分别整除各自的 N × G。"
matmul.shared-bias:
  en: "The batch mode SINGLE_LARGE_THAN_L1 cannot share a bias. Give each matrix its own (isBiasBatch), or none."
  zh: "SINGLE_LARGE_THAN_L1 模式不支持复用 Bias。请为每个矩阵提供各自的 Bias（isBiasBatch），或不使用 Bias。"
matmul.batch-too-large:
  en: "A batch of %{count} needs %{needed} bytes of L1 (A %{a}, B %{b}, bias %{bias}), and L1 has %{size}. The largest batch count that fits is %{largest}."
  zh: "%{count} 个矩阵为一批需要 %{needed} 字节的 L1（A %{a}，B %{b}，Bias %{bias}），而 L1 只有 %{size} 字节。能放下的最大 Batch 数是 %{largest}。"
matmul.batch-too-large-uneven:
  en: "A batch of %{count} needs %{needed} bytes of L1 (A %{a}, B %{b}, bias %{bias}), and L1 has %{size}. There is room for %{most}, so the largest batch count that fits and divides the matrices evenly is %{largest}."
  zh: "%{count} 个矩阵为一批需要 %{needed} 字节的 L1（A %{a}，B %{b}，Bias %{bias}），而 L1 只有 %{size} 字节，最多容纳 %{most} 个。既能放下又能均分的最大 Batch 数是 %{largest}。"
matmul.no-batch-fits:
  en: "A batch of %{count} needs %{needed} bytes of L1 (A %{a}, B %{b}, bias %{bias}), and L1 has %{size}. No batch count fits. Use IterateAll, or the layout NORMAL with a batch mode for larger matrices."
  zh: "%{count} 个矩阵为一批需要 %{needed} 字节的 L1（A %{a}，B %{b}，Bias %{bias}），而 L1 只有 %{size} 字节，任何 Batch 数都放不下。请改用 IterateAll，或使用 NORMAL 排布并选择适合大矩阵的 BatchMode。"
matmul.not-n-batch:
  en: "IterateNBatch does nothing unless isNBatch is set in the object's MatmulConfig."
  zh: "MatmulConfig 中未开启 isNBatch 时，IterateNBatch 不会执行任何计算。"
matmul.n-batch-normal:
  en: "The vendor's manual mentions IterateNBatch with the layout NORMAL, but its headers refuse to compile it. ascope runs it; on a device, use BNGS1S2, which is the same in memory."
  zh: "官方文档提到 IterateNBatch 可用于 NORMAL 排布，但其头文件会在编译时拒绝。ascope 照常运行；在真实设备上请改用内存排布相同的 BNGS1S2。"
matmul.n-batch-shared-bias:
  en: "Every group uses the one bias row here, as the vendor's manual says. Its implementation moves on through the bias from group to group, so check this on a device."
  zh: "这里各组都复用同一行 Bias，与官方文档一致。但官方实现会在各组之间继续偏移 Bias 地址，请在真实设备上确认。"

matmul.operand-rank:
  en: "%{name} is %{spec}, but needs five dimensions in its layout's order, such as B, S, N, G, D."
  zh: "%{name} 为 %{spec}，但它应按所选排布的顺序有五维，例如 B、S、N、G、D。"
matmul.bias-rank:
  en: "%{name} is %{spec}, but needs two dimensions: one row or a row for each matrix, and N columns."
  zh: "%{name} 为 %{spec}，但它应为二维：一行或每个矩阵一行，共 N 列。"
matmul.mode-needs-normal:
  en: "Only the layout NORMAL has a choice of batch mode. In the others a batch must be less than L1."
  zh: "只有 NORMAL 排布可以选择 BatchMode，其他排布要求整批数据小于 L1。"
matmul.group-uneven:
  en: "A batch of %{count} does not divide the %{matrices} matrices that it is drawn from: N × G in BSNGD, and otherwise all. Use a divisor, or 0 to let the tiler pick."
  zh: "每批 %{count} 个无法均分 %{matrices} 个矩阵（BSNGD 下为 N × G 个，其他排布为全部）。请填写其约数，或填 0 由 Tiling 自动选择。"
matmul.group-uneven-broadcast:
  en: "With a broadcast, a batch must be a multiple of G (%{g}) and divide the %{matrices} matrices that it is drawn from, which %{count} is not. Use 0 to let the tiler pick."
  zh: "广播时，每批矩阵数必须是 G（%{g}）的倍数且能均分 %{matrices} 个矩阵，%{count} 不满足。可填 0 由 Tiling 自动选择。"
matmul.too-long:
  en: "TCubeTiling holds sizes and strides in 32 bits, so a matrix can have at most %{limit} rows, which lie at most as many elements apart, and there can be at most as many matrices."
  zh: "TCubeTiling 用 32 位保存大小和步长，因此矩阵的行数、相邻两行间隔的元素数以及矩阵个数都不能超过 %{limit}。"
