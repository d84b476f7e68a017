_version: 2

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
matmul.long-rows:
  en: "The rows of %{matrix} are %{pitch} elements apart, and a copy to L1 takes at most 65,535. Set intrinsicsCheck in the MatmulConfig."
  zh: "矩阵 %{matrix} 相邻两行相距 %{pitch} 个元素，而搬入 L1 的指令最多支持 65,535。请在 MatmulConfig 中开启 intrinsicsCheck。"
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
  zh: "该 Tiling 需要 %{needed} 字节的 %{memory}，而可用的只有 %{size} 字节。请减小基本块或减少缓冲区个数。"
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
matmul.group-uneven:
  en: "A batch of %{count} does not divide the %{matrices} %{matrices|matrix|matrices} that it is drawn from: N × G in BSNGD, and otherwise all. Use a divisor, or 0 to let the tiler pick."
  zh: "每批 %{count} 个无法均分 %{matrices} 个矩阵（BSNGD 下为 N × G 个，其他排布为全部）。请填写其约数，或填 0 由 Tiling 自动选择。"
matmul.group-uneven-broadcast:
  en: "With a broadcast, a batch must be a multiple of G (%{g}) and divide the %{matrices} %{matrices|matrix|matrices} that it is drawn from, which %{count} is not. Use 0 to let the tiler pick."
  zh: "广播时，每批矩阵数必须是 G（%{g}）的倍数且能均分 %{matrices} 个矩阵，%{count} 不满足。可填 0 由 Tiling 自动选择。"
