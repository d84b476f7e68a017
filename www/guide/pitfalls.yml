# The gallery's topics, and the words for each folder of www/pitfalls, by its number.

- title:
    en: Lengths and addresses
    zh: 长度与地址
  pitfalls:
    - number: 1
      title:
        en: "DataCopy drops the tail"
        zh: "DataCopy 丢掉了尾部"
      symptom:
        en: "The last few outputs are wrong or zero."
        zh: "最后几个输出是错的，或者是 0。"
      cause:
        en: "DataCopy rounds its length down to whole 32-byte blocks, and says nothing. DataCopyPad moves exactly the bytes that it is given."
        zh: "DataCopy 会把长度向下取整到 32 字节的整数倍，而且不报错。DataCopyPad 则按给定的字节数精确搬运。"
    - number: 3
      title:
        en: "A slice starts in mid-block"
        zh: "切片没有按 32 字节对齐"
      symptom:
        en: "An AI Core exception at a copy or a vector call."
        zh: "搬运或矢量计算时报 AI Core 异常。"
      cause:
        en: "An operand in UB has to start at a multiple of 32 bytes, which is 8 floats or 16 halves. An index into a LocalTensor can be anything, so this compiles."
        zh: "UB 中的操作数必须从 32 字节的整数倍开始，即 8 个 float 或 16 个 half。LocalTensor 的下标可以取任意值，所以编译时发现不了。"
    - number: 4
      title:
        en: "InitBuffer counts bytes"
        zh: "InitBuffer 的单位是字节"
      symptom:
        en: "Part of each tile is wrong."
        zh: "每个分块都有一部分是错的。"
      cause:
        en: "InitBuffer takes bytes, where copies and compute calls take elements. Without sizeof the buffer is too small, and the data runs on into the next one."
        zh: "InitBuffer 的长度以字节为单位，搬运和计算接口却以元素为单位。漏乘 sizeof 后缓冲区偏小，数据会写到下一个缓冲区里。"
    - number: 5
      title:
        en: "The tiles outgrow UB"
        zh: "分块超出了 UB 容量"
      symptom:
        en: "Error 507035, often only for large shapes."
        zh: "报错 507035，而且往往只在大 shape 下出现。"
      cause:
        en: "All the buffers share one UB, and double buffering takes each twice. A tile's length has to follow from the size of UB, not from the shape."
        zh: "所有缓冲区共用一块 UB，双缓冲还会使占用翻倍。分块长度应由 UB 的大小决定，而不是由 shape 决定。"
    - number: 12
      title:
        en: "Strides in the wrong unit"
        zh: "stride 的单位用错了"
      symptom:
        en: "Rows are scrambled, or land outside their buffer."
        zh: "行错位，或落到缓冲区之外。"
      cause:
        en: "A copy's strides are gaps, counted in 32-byte blocks. DataCopyPad differs on its GM side, where they are bytes. Neither counts elements."
        zh: "搬运的 stride 表示相邻数据块之间的间隔，以 32 字节为单位；DataCopyPad 在 GM 一侧则以字节为单位。两者都不是元素个数。"

- title:
    en: Vector calls
    zh: 矢量计算
  pitfalls:
    - number: 11
      title:
        en: "repeatTime wraps at 256"
        zh: "repeatTime 超过 255 后回绕"
      symptom:
        en: "Small tiles pass, and large ones are partly untouched."
        zh: "小分块正确，大分块有一部分没被计算。"
      cause:
        en: "repeatTime has 8 bits, and C++ narrows a larger number without a word. The form that takes a count of elements has no such limit."
        zh: "repeatTime 只有 8 位，更大的数会被 C++ 悄悄截断。传入元素个数的接口没有这个限制。"
    - number: 16
      title:
        en: "Compare skips the tail"
        zh: "Compare 漏掉了尾部"
      symptom:
        en: "The end of a comparison's mask is junk."
        zh: "比较结果的末尾是脏数据。"
      cause:
        en: "On Atlas A2, Compare works on whole repeats of 256 bytes, and leaves the other bits as they were. The count has to be rounded up."
        zh: "在 Atlas A2 上，Compare 以 256 字节为单位计算，剩余的比特保持原值。count 必须向上对齐。"
    - number: 17
      title:
        en: "Select reuses its mask bits"
        zh: "Select 重复使用同一段掩码"
      symptom:
        en: "Select picks wrongly after the first 256 bytes."
        zh: "前 256 字节之后，Select 选错了元素。"
      cause:
        en: "Mode 0, VSEL_CMPMASK_SPR, uses the same mask bits for every repeat. Modes 1 and 2 read on through the mask, but on Atlas A2 they need the last 8 KiB of UB for themselves."
        zh: "模式 0（VSEL_CMPMASK_SPR）的每次迭代都使用同一段掩码。模式 1 和模式 2 会连续读取掩码，但在 Atlas A2 上需要独占 UB 的最后 8 KiB。"
    - number: 20
      title:
        en: "Operands overlap in part"
        zh: "操作数部分重叠"
      symptom:
        en: "A call that works in place corrupts its data."
        zh: "原地计算破坏了数据。"
      cause:
        en: "A destination may be its source exactly, or lie apart from it. Anything between lets the call read what it has already overwritten."
        zh: "目的操作数与源操作数要么完全重叠，要么互不重叠。部分重叠时，接口可能读到已被自己改写的数据。"

- title:
    en: Queues and flags
    zh: 队列与同步
  pitfalls:
    - number: 6
      title:
        en: "Compute does not wait for the copy"
        zh: "计算没有等待搬入完成"
      symptom:
        en: "Results are stale or random, and change between runs."
        zh: "结果是旧值或随机值，每次运行都不一样。"
      cause:
        en: "DataCopy only starts a copy, and the vector pipe goes on at once. The compiler does not order the two. EnQue and DeQue do, and so does the event MTE2_V."
        zh: "DataCopy 只是发起搬运，Vector 流水不会等它完成，编译器也不会自动同步这两者。需要用 EnQue 和 DeQue，或 MTE2_V 事件。"
    - number: 7
      title:
        en: "Output through a VECIN queue"
        zh: "用 VECIN 队列搬出结果"
      symptom:
        en: "It is right only while a printf or a GetValue is there."
        zh: "只有加了 printf 或 GetValue 时结果才正确。"
      cause:
        en: "A queue's position decides which pipes it orders. VECIN makes compute wait for copy-in, and only VECOUT makes copy-out wait for compute. A printf merely shifts the timing."
        zh: "队列同步哪两条流水由它的逻辑位置决定。VECIN 让计算等待搬入，只有 VECOUT 才让搬出等待计算。printf 只是碰巧改变了时序。"
    - number: 8
      title:
        en: "A wait with no matching set"
        zh: "WaitFlag 没有配对的 SetFlag"
      symptom:
        en: "The kernel hangs, and then times out."
        zh: "核函数卡死，直到超时。"
      cause:
        en: "WaitFlag blocks its pipe until a SetFlag with the same event and the same id. Each set lets one wait through."
        zh: "WaitFlag 会阻塞所在的流水，直到事件类型和 eventID 都相同的 SetFlag 执行。每次 SetFlag 只能放行一次等待。"
    - number: 9
      title:
        en: "Too many queue buffers"
        zh: "队列的缓冲区个数过多"
      symptom:
        en: "A hang on the NPU, or an abort in AllocTensor or FreeTensor on the CPU."
        zh: "在 NPU 上卡死，在 CPU 域调试时中止于 AllocTensor 或 FreeTensor。"
      cause:
        en: "Each buffer of a queue needs an event id, and an event has 8. So all the queues of one position can have 8 buffers between them, which is four with double buffering."
        zh: "队列的每个缓冲区都要占用一个 eventID，而每种事件只有 8 个。因此同一位置的队列合计最多 8 个缓冲区，开启双缓冲时就是 4 个队列。"
    - number: 10
      title:
        en: "Two TPipes share one UB"
        zh: "两个 TPipe 共用一块 UB"
      symptom:
        en: "Everything is wrong after two kernels are fused."
        zh: "两个算子融合后结果全错。"
      cause:
        en: "Every TPipe hands out UB from the same start. The second one's buffers lie on top of those that the first still uses."
        zh: "每个 TPipe 都从同一个起始地址分配 UB，第二个 TPipe 的缓冲区会与第一个仍在使用的缓冲区重叠。"

- title:
    en: Several cores, and the cache
    zh: 多核与缓存
  pitfalls:
    - number: 2
      title:
        en: "A tail spills into the next core"
        zh: "尾块踩到了下一个核"
      symptom:
        en: "Errors at core borders, which vary between runs."
        zh: "核间边界处出错，而且每次运行不一样。"
      cause:
        en: "A store that is rounded up to 32 bytes also writes the first elements of the next core's part. Nothing decides which core is last."
        zh: "搬出长度向上对齐到 32 字节后，会连带写入下一个核的前几个元素，而哪个核后写是不确定的。"
    - number: 13
      title:
        en: "SetValue on a shared cache line"
        zh: "多核用 SetValue 写同一条 Cache Line"
      symptom:
        en: "Right on one core, but values get lost on several."
        zh: "单核正确，多核时丢失数据。"
      cause:
        en: "SetValue on GM goes to the core's own cache, which writes back whole 64-byte lines. Cores that set different elements of one line overwrite each other."
        zh: "对 GM 的 SetValue 先写入本核的 Data Cache，再按 64 字节的整条 Cache Line 写回。即使各核设置的是不同元素，也会相互覆盖。"
    - number: 14
      title:
        en: "The scalar cache is stale"
        zh: "Data Cache 与 GM 不一致"
      symptom:
        en: "A copy misses a SetValue, or GetValue returns old data."
        zh: "搬运读不到 SetValue 写入的值，或 GetValue 返回旧值。"
      cause:
        en: "GetValue and SetValue on GM go through a cache, and copies go round it. The two agree only after DataCacheCleanAndInvalid."
        zh: "对 GM 的 GetValue 和 SetValue 经过 Data Cache，搬运却不经过。只有调用 DataCacheCleanAndInvalid 之后，两者看到的数据才一致。"
    - number: 22
      title:
        en: "A core misses SyncAll"
        zh: "有的核没有执行 SyncAll"
      symptom:
        en: "A hang at a wait between cores."
        zh: "在核间同步处卡死。"
      cause:
        en: "SyncAll waits for every block. A core that has no work still has to call it, and as often as the others do."
        zh: "SyncAll 要等待所有 Block。没有任务的核也必须调用它，而且次数要与其他核相同。"

- title:
    en: Values
    zh: 数值
  pitfalls:
    - number: 15
      title:
        en: "A sum in half"
        zh: "用 half 做累加"
      symptom:
        en: "Sums drift, or end at 65504 or inf."
        zh: "累加结果有偏差，或停在 65504、变成 inf。"
      cause:
        en: "Each partial sum is rounded to half, which has 11 significant bits and ends at 65504. It can overflow though the total fits. Sum in float, and round once."
        zh: "每个部分和都会舍入为 half，而 half 只有 11 位有效比特，最大值为 65504。即使总和在范围内，部分和也可能溢出。应当用 float 累加，最后只舍入一次。"
    - number: 18
      title:
        en: "Junk gets into a reduction"
        zh: "脏数据参与了归约"
      symptom:
        en: "Results change between runs."
        zh: "每次运行的结果都不一样。"
      cause:
        en: "A fresh buffer holds whatever was there before, and so does the padding after a row. A reduction that covers it takes that in."
        zh: "新分配的缓冲区和行尾的填充部分都是之前遗留的数据。归约范围一旦覆盖到它们，就会把脏数据算进去。"
    - number: 19
      title:
        en: "Atomic add onto junk"
        zh: "原子累加前没有清零"
      symptom:
        en: "Totals are too large, or grow with each run."
        zh: "总和偏大，或每运行一次就变大一些。"
      cause:
        en: "An atomic store adds to what is in GM, and nothing clears an output. It has to be set to zero before any core adds to it."
        zh: "原子累加是在 GM 的原有值上相加，而输出不会被自动清零。必须在任何核开始累加之前把它置为 0。"

- title:
    en: The host and the chip
    zh: Host 侧与芯片差异
  pitfalls:
    - number: 21
      title:
        en: "Tiling is set after it is saved"
        zh: "保存 Tiling 之后才设置字段"
      symptom:
        en: "Tiling fields are all zero, or wrong."
        zh: "Tiling 字段全为 0，或数值不对。"
      cause:
        en: "SaveToBuffer copies the fields as they are at that moment. One that is set later never reaches the kernel, which reads zero."
        zh: "SaveToBuffer 复制的是调用那一刻的字段值。之后再设置的字段不会传给核函数，核函数读到的是 0。"
    - number: 23
      title:
        en: "A type that the chip lacks"
        zh: "芯片不支持这种数据类型"
      symptom:
        en: "It builds for one type or chip, and not for another."
        zh: "换一种数据类型或芯片就编译不过。"
      cause:
        en: "Each call takes only some types, and those differ between chips. Atlas A2 has no Add for int8 or bfloat16, so such data is cast to a wider type and back."
        zh: "每个接口只支持部分数据类型，且因芯片而异。Atlas A2 的 Add 不支持 int8 和 bfloat16，需要先转换为更宽的类型，算完再转换回来。"
