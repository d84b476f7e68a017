_version: 2

wait.flag:
  en: "Waiting for a flag from %{pipe}"
  zh: "等待 %{pipe} 的同步信号"
wait.auto-sync:
  en: "Waiting for %{pipe}, at a sync that the compiler inserts"
  zh: "在编译器自动插入的同步处等待 %{pipe}"
wait.queue-full:
  en: "Waiting for room in the instruction queue of %{pipe}"
  zh: "等待 %{pipe} 指令队列空出位置"
wait.barrier:
  en: "Waiting at a barrier for earlier instructions"
  zh: "在 PipeBarrier 处等待先前的指令完成"
wait.sync-all:
  en: "Waiting at SyncAll for the other cores"
  zh: "在 SyncAll 处等待其他核"
wait.cross-core:
  en: "Waiting for a flag from another core"
  zh: "等待其他核的同步信号"
wait.unit-flag:
  en: "Waiting for %{pipe} to pass on L0C, through the unit flags"
  zh: "通过 unitFlag 等待 %{pipe} 交出 L0C"
