_version: 2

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
