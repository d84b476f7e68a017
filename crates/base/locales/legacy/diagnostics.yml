_version: 2

ub.misaligned:
  en: "%{call} needs a UB address that is a multiple of %{alignment} bytes, but %{address} is %{excess} past one. An offset of 32 bytes is 16 halves or 8 floats. Start the operand at a whole block, or pad each row to one."
  zh: "%{call} 要求 UB 地址按 %{alignment} 字节对齐，但地址 %{address} 多出 %{excess} 字节。32 字节即 16 个 half 或 8 个 float。请让操作数从完整的 DataBlock 开始，或把每行补齐到 32 字节。"
ub.write-past-buffer:
  en: "%{call} writes up to %{excess} bytes past the end of its %{size}-byte buffer."
  zh: "%{call} 写越界：超出其 Buffer（%{size} 字节）末尾最多 %{excess} 字节。"
ub.missing-sizeof:
  en: "Is a sizeof missing? InitBuffer takes bytes, and other calls take elements."
  zh: "是不是漏了 sizeof？InitBuffer 以字节为单位，其他接口以元素为单位。"
ub.enlarge:
  en: "Check the offset and the count, or give the buffer more room."
  zh: "请检查偏移和元素个数，或增大该 Buffer。"
ub.read-past-buffer:
  en: "%{call} reads up to %{excess} bytes past the end of its %{size}-byte buffer."
  zh: "%{call} 读出了所在 Buffer（%{size} 字节）末尾 %{excess} 字节。"
ub.gather-offset:
  en: "Gather's offsets count bytes, so each must be a multiple of the element size, %{size}."
  zh: "Gather 的偏移以字节为单位，必须是元素大小（%{size} 字节）的整数倍。"
ub.too-many-buffers:
  en: "A kernel can have at most %{limit} buffers."
  zh: "一个核函数最多使用 %{limit} 个 Buffer。"

budget.exceeded:
  en: "The buffers take %{total} bytes of %{memory}, which has %{room} for them: %{buffers}."
  zh: "各 Buffer 共需 %{total} 字节，而 %{memory} 只有 %{room} 字节可用：%{buffers}。"
budget.tile:
  en: "They fit if the tile shrinks until the largest has %{bytes} bytes (%{halves} halves or %{floats} floats) instead of %{largest}."
  zh: "把 Tile 缩小到最大的 Buffer 为 %{bytes} 字节（%{halves} 个 half 或 %{floats} 个 float，现为 %{largest} 字节）即可放下。"
budget.fewer:
  en: "No tile is small enough: use fewer buffers."
  zh: "Tile 再小也放不下，请减少 Buffer 个数。"
budget.idle:
  en: "It does no harm here, because nothing uses the TBuf that does not fit."
  zh: "放不下的 TBuf 没有被使用，所以本次没有影响。"

gm.no-tensor:
  en: "This GM address is in no tensor. Check the offset."
  zh: "这个 GM 地址不属于任何张量，请检查偏移。"
gm.slack:
  en: "The access ends %{excess} bytes past %{tensor} (%{size} bytes), in the slack of its allocation. DataCopyPad moves exact lengths."
  zh: "访问越过 %{tensor}（%{size} 字节）末尾 %{excess} 字节，落在内存分配的余量内。DataCopyPad 可以按精确长度搬运。"
gm.out-of-bounds:
  en: "The access ends %{excess} bytes past %{tensor}, which has %{size} bytes."
  zh: "访问越过 %{tensor}（%{size} 字节）末尾 %{excess} 字节。"
gm.rounded-up:
  en: "The load ends %{excess} bytes past %{tensor} (%{size} bytes), and past its allocation too. DataCopyPad moves exact lengths."
  zh: "这次搬入超出 %{tensor}（%{size} 字节）末尾 %{excess} 字节，也超出了为它分配的内存。DataCopyPad 可以按准确长度搬运。"
gm.misaligned:
  en: "%{call} needs a GM address that is a multiple of the element size, %{size}."
  zh: "%{call} 要求 GM 地址按元素大小（%{size} 字节）对齐。"

copy.truncated:
  en: "DataCopy moves whole 32-byte blocks, so it copies %{copied} of these %{count} elements and drops the rest. Use DataCopyPad."
  zh: "DataCopy 以 32 字节为单位搬运，%{count} 个元素中只搬运了 %{copied} 个，其余被丢弃。请改用 DataCopyPad。"
copy.strides:
  en: "The copy has %{count} bursts of %{length} bytes, which start %{gm} bytes apart in GM and %{local} in %{memory}."
  zh: "本次搬运有 %{count} 段，每段 %{length} 字节，段起点在 GM 中相隔 %{gm} 字节，在 %{memory} 中相隔 %{local} 字节。"
copy.pad-units:
  en: "A stride is the gap between bursts. In DataCopyPad it counts bytes on the GM side and 32-byte blocks on the UB side, and blockLen counts bytes."
  zh: "Stride 是相邻两段之间的间隔。DataCopyPad 的 Stride 在 GM 侧以字节为单位，在 UB 侧以 32 字节的 DataBlock 为单位；blockLen 以字节为单位。"
copy.block-units:
  en: "A stride is the gap between bursts. In DataCopy, both strides and blockLen count 32-byte blocks."
  zh: "Stride 是相邻两段之间的间隔。DataCopy 的两个 Stride 和 blockLen 都以 32 字节的 DataBlock 为单位。"
copy.partial-element:
  en: "%{name} is %{value} bytes, which is not a whole number of %{size}-byte elements."
  zh: "%{name} 为 %{value} 字节，不是元素大小（%{size} 字节）的整数倍。"
compare.truncated:
  en: "On this device Compare works on whole repeats of 256 bytes, so it compares %{compared} of these %{count} elements and leaves the other bits as they were. Round the count up to a multiple of %{width}."
  zh: "该设备上的 Compare 以 256 字节为单位计算，%{count} 个元素中只比较了 %{compared} 个，其余比特保持原值。请把 count 向上对齐到 %{width} 的整数倍。"
spr.no-sum:
  en: "GetReduceRepeatSumSpr gives a sum only after a ReduceSum of the same type that was given a count."
  zh: "只有先调用同一数据类型、传入 count 的 ReduceSum，GetReduceRepeatSumSpr 才能取得结果。"
spr.no-extreme:
  en: "GetReduceRepeatMaxMinSpr gives a result only after a ReduceRepeat<MAX> or <MIN> of the same type, with a mask, srcBlkStride 1 and srcRepStride 8."
  zh: "只有先以 Normal 掩码模式、srcBlkStride 为 1、srcRepStride 为 8 调用同一数据类型的 ReduceRepeat<MAX> 或 <MIN>，GetReduceRepeatMaxMinSpr 才能取得结果。"
argument.range:
  en: "%{name} is %{value}, but can be at most %{limit}."
  zh: "%{name} 为 %{value}，超过上限 %{limit}。"
argument.repeats:
  en: "repeatTime has 8 bits, so %{value} wraps to %{wrapped}. Split the call, or use its count form."
  zh: "repeatTime 只有 8 位，%{value} 会回绕为 %{wrapped}。请拆成多次调用，或改用传入元素个数的接口。"

type.not-on-device:
  en: "%{call} does not take %{dtype} on %{device}."
  zh: "在 %{device} 上，%{call} 不支持 %{dtype}。"
type.cast-first:
  en: "The usual way is to Cast to %{dtype}, compute there, and Cast back."
  zh: "通常的做法是先 Cast 成 %{dtype}，计算之后再 Cast 回来。"
type.not-simulated:
  en: "ascope does not simulate %{call} for %{dtype}. The kernel may well be right."
  zh: "ascope 尚未模拟 %{dtype} 的 %{call}，这不代表核函数有错。"
type.mixed:
  en: "%{call} needs operands of one type, but is given %{dst} and %{src}."
  zh: "%{call} 的操作数类型必须一致，但传入了 %{dst} 和 %{src}。"
type.cast:
  en: "Cast cannot convert %{from} to %{to} with %{mode}."
  zh: "Cast 不支持以 %{mode} 模式把 %{from} 转换为 %{to}。"
call.not-on-device:
  en: "%{device} has no %{call}."
  zh: "%{device} 不支持 %{call}。"
call.unlisted:
  en: "The vendor does not list %{call} for %{device}, though its library has it there."
  zh: "官方文档未列出 %{device} 支持 %{call}，但其库中有对应实现。"

overlap.partial:
  en: "Within a repeat of %{call}, the destination overlaps part of a source. They must coincide or be apart."
  zh: "%{call} 的单次迭代内，目的操作数与源操作数部分重叠。两者必须完全重叠或互不重叠。"
overlap.across-repeats:
  en: "A repeat of %{call} reads what an earlier repeat wrote. To accumulate, pass the destination as the second source, with a repeat stride of 0."
  zh: "%{call} 的某次迭代读取了之前迭代写入的数据。如需累加，请把目的操作数作为第二个源操作数，并把 repeatStride 设为 0。"
overlap.gather-ahead:
  en: "The manual forbids Gather's destination to overlap its sources. With these offsets, no element reads what an earlier one wrote."
  zh: "手册不允许 Gather 的目的操作数与源操作数重叠。按本次的偏移，没有元素读到之前元素写入的值。"
overlap.forbidden:
  en: "The destination of %{call} must not overlap its sources."
  zh: "%{call} 的目的操作数不能与源操作数重叠。"

race.read-after-write:
  en: "%{pipe} reads bytes %{first} to %{last} of %{memory}, which %{earlier} may not have written yet. Order them with a queue or the event %{event}."
  zh: "%{pipe} 读取 %{memory} 的第 %{first}～%{last} 字节时，%{earlier} 可能还没写完。请用队列或 %{event} 事件同步。"
race.write-after-read:
  en: "%{pipe} overwrites bytes %{first} to %{last} of %{memory}, which %{earlier} may still be reading. Order them with a queue or the event %{event}."
  zh: "%{pipe} 覆盖 %{memory} 的第 %{first}～%{last} 字节时，%{earlier} 可能还在读取。请用队列或 %{event} 事件同步。"
race.write-after-write:
  en: "%{pipe} and %{earlier} both write bytes %{first} to %{last} of %{memory}, and either may be last. Order them with a queue or the event %{event}."
  zh: "%{pipe} 和 %{earlier} 都写入 %{memory} 的第 %{first}～%{last} 字节，先后顺序不确定。请用队列或 %{event} 事件同步。"
race.same-pipe:
  en: "Two copies on %{pipe} write bytes %{first} to %{last} of %{memory}. They start in order but may overlap; a PipeBarrier on that pipe orders them."
  zh: "%{pipe} 上的两次搬运都写入 %{memory} 的第 %{first}～%{last} 字节。它们按序启动但可能交叠，可用该流水的 PipeBarrier 保证顺序。"
race.not-enqueued:
  en: "The buffer is from a queue that would order them, but it does not pass through EnQue and DeQue in between."
  zh: "该 Buffer 所在的队列本可以保证这一顺序，但两次访问之间没有经过 EnQue 和 DeQue。"
race.not-freed:
  en: "Its queue orders them only if FreeTensor and AllocTensor come in between."
  zh: "只有两次访问之间经过 FreeTensor 和 AllocTensor，其队列才会保证这一顺序。"
race.other-queue:
  en: "The buffer is from a %{position} queue, which orders only %{filler} and %{reader}."
  zh: "该 Buffer 来自 %{position} 队列，它只保证 %{filler} 与 %{reader} 之间的顺序。"
race.use-queue:
  en: "This needs a %{queue}."
  zh: "这里需要 %{queue}。"

cores.both-write:
  en: "Blocks %{other} and %{block} write different values to bytes %{first} to %{last} of %{tensor}, and either may be last."
  zh: "Block %{other} 和 %{block} 向 %{tensor} 的第 %{first}～%{last} 字节写入不同的值，先后顺序不确定。"
cores.equal-values:
  en: "Blocks %{other} and %{block} both write bytes %{first} to %{last} of %{tensor}, with equal values."
  zh: "Block %{other} 和 %{block} 都写入 %{tensor} 的第 %{first}～%{last} 字节，写入的值相同。"
cores.read-and-write:
  en: "One of blocks %{other} and %{block} reads bytes %{first} to %{last} of %{tensor} while the other writes them. Put a SyncAll between the two."
  zh: "Block %{other} 和 %{block} 对 %{tensor} 的第 %{first}～%{last} 字节一读一写，没有同步。请在两者之间加入 SyncAll。"
cores.cache-line:
  en: "Blocks %{other} and %{block} both write in bytes %{first} to %{last} of %{tensor}. SetValue stores its whole 64-byte cache line, so one overwrites the other. Write through UB with DataCopyPad."
  zh: "Block %{other} 和 %{block} 都写入 %{tensor} 的第 %{first}～%{last} 字节范围。SetValue 会写回整条 64 字节的 Cache Line，两者会相互覆盖。请经由 UB 用 DataCopyPad 写出。"

flag.invalid:
  en: "There is no event %{flag}: an event joins two different pipes and has an id from 0 to 7."
  zh: "不存在事件 %{flag}：事件连接两条不同的流水，eventID 取值为 0～7。"
flag.wait-first:
  en: "ascope does not simulate a WaitFlag that comes before its SetFlag in the program, as for %{flag}."
  zh: "%{flag} 的 WaitFlag 在程序中先于 SetFlag 出现，ascope 尚未模拟这种写法。"
flag.set-twice:
  en: "%{flag} is set again before anything has waited for it."
  zh: "%{flag} 在被 WaitFlag 之前再次被 SetFlag。"
flag.never-set:
  en: "%{pipe} waits for ever: nothing sets %{flag}."
  zh: "%{pipe} 会一直等待：没有对应的 SetFlag 设置 %{flag}。"
flag.set-instead:
  en: "%{flag} is set instead: the event and the id must both match."
  zh: "被设置的是 %{flag}：事件类型和 id 都必须一致。"
flag.left-set:
  en: "%{flag} is still set when the kernel ends, which can upset the next kernel."
  zh: "核函数结束时 %{flag} 仍处于置位状态，可能影响下一个核函数。"
flag.atomic-left-on:
  en: "The atomic mode is still on when the kernel ends, which can upset the next kernel. Call SetAtomicNone."
  zh: "核函数结束时原子操作仍处于开启状态，可能影响下一个核函数。请调用 SetAtomicNone。"
flag.counter-left-on:
  en: "The mask is still in counter mode when the kernel ends, which can upset the next kernel. Call SetMaskNorm and ResetMask."
  zh: "核函数结束时 Mask 仍处于 Counter 模式，可能影响下一个核函数。请调用 SetMaskNorm 和 ResetMask。"
flag.scalar-barrier:
  en: "The scalar pipe has no PipeBarrier: it already runs in order."
  zh: "Scalar 流水本身按序执行，不能对它调用 PipeBarrier。"
flag.exhausted:
  en: "All 8 ids of the event %{event} are in use. Queues of one position can have 8 buffers between them."
  zh: "%{event} 事件的 8 个 eventID 已用尽。同一位置的所有队列合计最多使用 8 个 Buffer。"

queue.none-free:
  en: "AllocTensor waits for ever: all %{buffers} of the queue's buffers are in use. Call FreeTensor first."
  zh: "AllocTensor 会一直等待：队列的 %{buffers} 个 Buffer 都在使用中。请先调用 FreeTensor。"
queue.full:
  en: "EnQue on a queue that already holds its depth of %{depth} tensors."
  zh: "队列中的 Tensor 已达到队列深度 %{depth}，不能再 EnQue。"
queue.empty:
  en: "DeQue on an empty queue. Each DeQue needs an EnQue before it."
  zh: "对空队列调用 DeQue。每次 DeQue 之前都要有对应的 EnQue。"
queue.already-free:
  en: "%{call} is given a tensor that has already been freed."
  zh: "传给 %{call} 的 Tensor 已经被释放。"
queue.already-enqueued:
  en: "%{call} is given a tensor that is still in the queue. Call DeQue first."
  zh: "传给 %{call} 的 Tensor 仍在队列中。请先调用 DeQue。"
queue.not-its-own:
  en: "%{call} is given a tensor that is not from this queue."
  zh: "传给 %{call} 的 Tensor 不属于这个队列。"
queue.buffers:
  en: "Buffers, with the last call on each: %{buffers}."
  zh: "各 Buffer 及其最近一次调用：%{buffers}。"
queue.used-after-free:
  en: "%{call} uses a tensor after its FreeTensor, when the queue may already be filling it again. Free it after its last use."
  zh: "%{call} 在 FreeTensor 之后仍使用该 Tensor，此时队列可能已在重新填充它。请在最后一次使用之后再释放。"
queue.used-while-enqueued:
  en: "%{call} uses a tensor that is still in its queue. Only DeQue waits for its data."
  zh: "%{call} 使用了仍在队列中的 Tensor。只有 DeQue 才会等待数据就绪。"
queue.leak:
  en: "The tensor of this %{call} is never freed."
  zh: "这次 %{call} 的 Tensor 一直没有被释放。"

launch.no-blocks:
  en: "A launch needs at least one block."
  zh: "启动核函数至少需要一个 Block。"
launch.sync-all:
  en: "SyncAll waits for ever: only %{waiting} of %{blocks} blocks reach it, and every block has to."
  zh: "SyncAll 会一直等待：%{blocks} 个 Block 中只有 %{waiting} 个到达，而每个 Block 都必须到达。"
launch.more-than-cores:
  en: "The others cannot start until these end, as there are %{cores} cores. Launch no more blocks than that."
  zh: "只有 %{cores} 个核，其余 Block 要等这些结束后才能开始。Block 数不能超过核数。"
launch.waiting:
  en: "Waiting: %{waits}."
  zh: "正在等待：%{waits}。"
launch.returned:
  en: "Already returned: %{cores}."
  zh: "已经返回：%{cores}。"
timing-only.read:
  en: "A timing-only run does not compute this value, so it reads as zero. If the kernel branches on it, the cycles may differ from a full run's."
  zh: "仅计时模式不计算这个值，读到的是 0。如果核函数依据它分支，周期数可能与完整运行不同。"
unfold.partial-block:
  en: "ascope does not simulate LoadData with %{channels} channels, which is no multiple of %{depth}."
  zh: "ascope 不仿真通道数为 %{channels} 的 LoadData：通道数不是 %{depth} 的整数倍。"
unfold.start:
  en: "LoadData starts at mStartPt %{m} and kStartPt %{k}, but the feature map unfolds to %{rows} × %{columns}. The start has to lie within that, and kStartPt at a multiple of %{depth}."
  zh: "LoadData 的起点为 mStartPt %{m}、kStartPt %{k}，而 Feature Map 展开后为 %{rows} × %{columns}。起点必须位于矩阵之内，且 kStartPt 须为 %{depth} 的整数倍。"
