_version: 2

slow.memory-roof:
  en: "On the memory roof: moving the %{bytes} of inputs and outputs takes %{cycles} cycles, %{share}% of the run."
  zh: "已达到带宽上限：搬运 %{bytes} 的输入和输出需要 %{cycles} 个周期，占总耗时的 %{share}%。"
slow.memory-roof.advice:
  en: "Little is left to tune. Only fewer bytes would help: a narrower type, or fusing with the next operator."
  zh: "几乎没有调优空间。只有减少数据量才会更快：改用更窄的数据类型，或与相邻算子融合。"
slow.compute-roof:
  en: "On the compute roof: the arithmetic alone takes %{cycles} cycles, %{share}% of the run."
  zh: "已达到算力上限：仅计算本身就需要 %{cycles} 个周期，占总耗时的 %{share}%。"
slow.compute-roof.advice:
  en: "Little is left to tune. Only less arithmetic would help."
  zh: "几乎没有调优空间。只有减少计算量才会更快。"
slow.launch:
  en: "The launch takes %{cycles} cycles, %{share}% of the run, and nothing in the kernel stands out."
  zh: "核启动耗时 %{cycles} 个周期，占总耗时的 %{share}%，核函数本身没有明显问题。"
slow.launch.advice:
  en: "Try a larger shape to judge the kernel. At this size, fusing it with another saves more than tuning it."
  zh: "请用更大的形状来评估核函数。在当前规模下，算子融合比调优更有效。"
slow.copy-bound:
  en: "%{pipe} bounds the run: on %{core} it is busy %{busy}% of the time, and %{share}% of that is for this line."
  zh: "瓶颈在 %{pipe}：%{core} 上该流水 %{busy}% 的时间处于忙碌状态，其中 %{share}% 来自此行。"
slow.copy-bound.advice:
  en: "Move fewer bytes on each core: keep on chip what is used again, or use a narrower type."
  zh: "减少每个核的搬运量：将重复使用的数据留在片上，或改用更窄的数据类型。"
slow.scalar-bound:
  en: "The scalar pipe bounds the run: on %{core} it is busy %{busy}% of the time, and %{share}% of that is for this line."
  zh: "瓶颈在 Scalar 流水：%{core} 上该流水 %{busy}% 的时间处于忙碌状态，其中 %{share}% 来自此行。"
slow.scalar-bound.advice:
  en: "Issue fewer and larger instructions, and work out offsets before the loop."
  zh: "减少指令条数、增大每条指令的处理量，并将偏移计算移到循环之外。"
slow.vector-bound:
  en: "The vector pipe bounds the run: on %{core} it is busy %{busy}% of the time, and %{share}% of that is for this line."
  zh: "瓶颈在 Vector 流水：%{core} 上该流水 %{busy}% 的时间处于忙碌状态，其中 %{share}% 来自此行。"
slow.vector-bound.advice:
  en: "Make fewer passes over each tile: fold constants together, use a fused call such as Axpy, or drop a Cast."
  zh: "减少对每个分块的计算遍数：合并常量、使用 Axpy 等复合指令，或省去 Cast。"
slow.cube-bound:
  en: "%{pipe} bounds the run: on %{core} it is busy %{busy}% of the time, and %{share}% of that is for this line."
  zh: "瓶颈在 %{pipe}：%{core} 上该流水 %{busy}% 的时间处于忙碌状态，其中 %{share}% 来自此行。"
slow.cube-bound.advice:
  en: "Use larger base blocks whose sides are multiples of 16, so that each fractal is full and is loaded less often."
  zh: "增大基本块并使各边为 16 的倍数，让每个分形都被填满，并减少重复加载。"
slow.no-overlap:
  en: "Copies and compute take turns: %{core} loads for %{load} cycles, computes for %{compute} and stores for %{store}, and takes %{taken} in all."
  zh: "搬运与计算没有重叠：%{core} 搬入 %{load} 个周期、计算 %{compute} 个周期、搬出 %{store} 个周期，总共耗时 %{taken} 个周期。"
slow.no-overlap.advice:
  en: "Work in several tiles with two buffers in each queue and no PipeBarrier<PIPE_ALL>, so that the next tile loads while this one is computed."
  zh: "分成多个分块，为每个队列开启双缓冲，并去掉 PipeBarrier<PIPE_ALL>，使下一块的搬入与当前块的计算并行。"
slow.no-cube-overlap:
  en: "Copies and the cube take turns: %{core} loads for %{load} cycles, computes for %{compute} and stores for %{store}, and takes %{taken} in all."
  zh: "搬运与 Cube 计算没有重叠：%{core} 搬入 %{load} 个周期、计算 %{compute} 个周期、搬出 %{store} 个周期，总共耗时 %{taken} 个周期。"
slow.no-cube-overlap.advice:
  en: "Give the core more work in each call, as IterateAll and IterateNBatch do, with two buffers in L1 and L0, so that the next block loads while this one is multiplied."
  zh: "让每次调用包含更多计算（如 IterateAll、IterateNBatch），并在 L1 和 L0 上开启双缓冲，使下一块的搬入与当前块的矩阵乘并行。"
slow.small-copies:
  en: "Copies are too small: this line makes %{copies} %{copies|copy|copies} of %{bytes} %{bytes|byte|bytes} on average, and %{lost}% of their time is overhead."
  zh: "单次搬运量太小：此行共搬运 %{copies} 次，平均每次 %{bytes} 字节，%{lost}% 的时间是固定开销。"
slow.small-copies.advice:
  en: "Copy more at a time, up to about %{ample}: use larger tiles, or one call with blockCount for many rows."
  zh: "增大单次搬运量，直至约 %{ample}：增大分块，或用 blockCount 一次搬运多行。"
slow.short-rows:
  en: "Rows are too short: this line copies %{rows} %{rows|row|rows} of %{bytes} %{bytes|byte|bytes} on average, and each costs whole %{sector}-byte sectors, which wastes %{lost}% of their time."
  zh: "连续搬运的数据块太短：此行共搬运 %{rows} 块，平均每块 %{bytes} 字节，而每块都按 %{sector} 字节的整数倍访存，浪费了 %{lost}% 的时间。"
slow.short-rows.advice:
  en: "Copy longer stretches of GM, and pick out or rearrange the elements on chip."
  zh: "一次搬运 GM 上更长的连续数据，再在片上选取或重排元素。"
slow.extra-traffic:
  en: "The kernel copies %{copied}, %{times} times the %{needed} of its inputs and outputs. This line moves %{share}% of it."
  zh: "核函数共搬运 %{copied}，是输入和输出（%{needed}）的 %{times} 倍，其中 %{share}% 来自此行。"
slow.extra-traffic.advice:
  en: "Read each input once: keep on chip what is used again, and do all passes over a tile while it is there."
  zh: "每份输入只读一次：将重复使用的数据留在片上，并趁分块在片上时完成所有计算。"
slow.evicted-results:
  en: "The tensors do not fit the %{l2} of L2, so loads push results out of it: %{bytes} are written back to GM while the kernel runs."
  zh: "张量放不进 %{l2} 的 L2 Cache，搬入的数据把结果挤了出去：核函数运行期间共有 %{bytes} 写回 GM。"
slow.evicted-results.advice:
  en: "Call SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE) on each input that is read only once."
  zh: "对只读一次的输入调用 SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE)。"
slow.scalar-elements:
  en: "A scalar loop works on single elements: %{core} spends %{cycles} cycles on scalar work, %{share}% of the run, and %{accesses} of them in GetValue and SetValue."
  zh: "标量循环在逐元素处理：%{core} 的标量计算耗时 %{cycles} 个周期，占总耗时的 %{share}%，其中 %{accesses} 个周期用于 GetValue 和 SetValue。"
slow.scalar-elements.advice:
  en: "Copy whole tiles with DataCopy and use vector calls, which take 256 bytes a repeat."
  zh: "用 DataCopy 整块搬运，并改用矢量指令，每次迭代可处理 256 字节。"
slow.scalar-arithmetic:
  en: "Scalar arithmetic takes %{cycles} cycles on %{core}, %{share}% of the run. The largest part is on this line, or since the call before it."
  zh: "标量运算在 %{core} 上耗时 %{cycles} 个周期，占总耗时的 %{share}%。最耗时的部分位于此行，或此行与上一次接口调用之间。"
slow.scalar-arithmetic.advice:
  en: "Move it out of the loop or into the tiling, or give each turn more data."
  zh: "将其移到循环之外或放到 Tiling 中计算，或增大每次循环的处理量。"
slow.short-calls:
  en: "Vector calls are too short: this line makes %{calls} %{calls|call|calls} of %{each} %{each|cycle|cycles} on average, %{fixed} of them a fixed cost. Over all lines, such costs are %{share}% of the vector pipe’s work."
  zh: "矢量指令处理的数据太少：此行共调用 %{calls} 次，平均每次 %{each} 个周期，其中 %{fixed} 个是固定开销。所有行的这类开销共占 Vector 流水耗时的 %{share}%。"
slow.short-calls.advice:
  en: "Give each call more elements: use larger tiles, or repeatTime and strides in place of a loop over rows."
  zh: "让每次调用处理更多元素：增大分块，或用 repeatTime 和步长代替逐行循环。"
slow.masked-lanes:
  en: "Lanes are masked off: this line uses %{used}% of those in its repeats. Over all lines, unused lanes are %{share}% of the vector pipe’s work."
  zh: "mask 屏蔽了部分通道：此行每次迭代只用到 %{used}% 的通道。所有行的空闲通道共占 Vector 流水耗时的 %{share}%。"
slow.masked-lanes.advice:
  en: "Fill all 256 bytes of a repeat: pack short rows together and use the count form."
  zh: "填满每次迭代的 256 字节：将短行紧密排列，并使用按元素个数计算的接口。"
slow.bank-conflicts:
  en: "Bank conflicts make this line’s repeats take %{times} times as long. Over all lines, conflicts are %{share}% of the vector pipe’s work."
  zh: "bank 冲突使此行的迭代耗时变为 %{times} 倍。所有行的冲突共占 Vector 流水耗时的 %{share}%。"
slow.bank-conflicts.advice:
  en: "Start two sources an odd multiple of 256 bytes apart, as by padding a buffer, and make a block stride odd."
  zh: "让两个源操作数的起始地址相差 256 字节的奇数倍（如给缓冲区多分配一些），并将 dataBlockStride 设为奇数。"
slow.idle-cores:
  en: "Only %{used} of the %{available} %{kind} cores %{used|is|are} used, and the busiest works for %{cycles} cycles."
  zh: "%{available} 个 %{kind} 核只用了 %{used} 个，其中最忙的核工作了 %{cycles} 个周期。"
slow.idle-cores.advice:
  en: "Share the work among more blocks: about %{best} would be quickest."
  zh: "将任务切分到更多的核：blockDim 约为 %{best} 时最快。"
slow.uneven-cores:
  en: "The cores have uneven work: %{core} takes %{most} cycles, the mean is %{mean} and the least %{least}."
  zh: "核间负载不均：%{core} 耗时 %{most} 个周期，平均为 %{mean}，最少的只有 %{least}。"
slow.uneven-cores.advice:
  en: "Split the work more finely, and spread the remainder over the cores."
  zh: "以更细的粒度切分任务，并将尾块均摊到各核。"
slow.too-many-blocks:
  en: "The launch has %{blocks} blocks, which run %{cores} at a time, and a core takes %{each} cycles to start each further block."
  zh: "本次启动有 %{blocks} 个 block，但只有 %{cores} 个核，每个核每多运行一个 block 就要多花 %{each} 个周期。"
slow.too-many-blocks.advice:
  en: "Launch no more blocks than there are cores, and loop over the tiles inside the kernel."
  zh: "blockDim 不要超过核数，改为在核函数内循环处理各分块。"
slow.waiting-for-cores:
  en: "Even the busiest core, %{core}, waits for others to reach this line: %{count} %{count|time|times}, and %{cycles} %{cycles|cycle|cycles} in all."
  zh: "即使是最忙的 %{core} 也在等待其他核执行到此行：等待了 %{count} 次，共 %{cycles} 个周期。"
slow.waiting-for-cores.advice:
  en: "Do more between two waits, or let one side run ahead, as an asynchronous Matmul does."
  zh: "在两次同步之间完成更多工作，或让一方提前执行，如使用异步 Matmul。"
