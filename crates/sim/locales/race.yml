_version: 2

race.small-mmad:
  en: "Two Mmads use bytes %{first} to %{last} of %{memory}, and the first is too small for the cube to order them. Where (m / 16) × (n / 16) is below 10, follow an Mmad with PipeBarrier<PIPE_M>."
  zh: "两条 Mmad 都使用 %{memory} 的第 %{first}～%{last} 字节，而前一条规模太小，硬件不保证二者的顺序。(m / 16) × (n / 16) 小于 10 时，请在 Mmad 之后插入 PipeBarrier<PIPE_M>。"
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
  zh: "该缓冲区所在的队列本可以保证这一顺序，但两次访问之间没有经过 EnQue 和 DeQue。"
race.not-freed:
  en: "Its queue orders them only if FreeTensor and AllocTensor come in between."
  zh: "只有两次访问之间经过 FreeTensor 和 AllocTensor，其队列才会保证这一顺序。"
race.other-queue:
  en: "The buffer is from a %{position} queue, which orders only %{filler} and %{reader}."
  zh: "该缓冲区来自 %{position} 队列，它只保证 %{filler} 与 %{reader} 之间的顺序。"
race.use-queue:
  en: "This needs a %{queue}."
  zh: "这里需要 %{queue}。"
race.raw-pointer:
  en: "A raw pointer and %{other} both use bytes %{first} to %{last} of UB, one of them writes, and nothing orders them. The compiler adds the sync only for GetValue, SetValue and operator(). Use those, or the event %{event}."
  zh: "裸指针与 %{other} 都访问 UB 的第 %{first}～%{last} 字节，其中一方写入，但两者之间没有同步。编译器只为 GetValue、SetValue 和 operator() 自动插入同步。请改用这些接口，或加入 %{event} 事件。"
