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
cross.overflow:
  en: "Cross-core flag %{id} is set a 16th time before a core has waited for it, and its counter holds 15. The device stops there. Have the other side answer at least every 15 sets, or use more ids."
  zh: "核间同步标记 %{id} 在被等待之前已第 16 次置位，而其计数器最多为 15，设备会异常中断。请让对方至少每 15 次应答一次，或使用更多的 flagId。"
cross.unbounded:
  en: "Nothing keeps this core within 15 sets of the one that waits for cross-core flag %{id}. If it gets further ahead, the counter overflows and the device stops. Have the other side answer at least every 15 sets."
  zh: "没有任何同步保证本核领先等待方不超过 15 次（核间同步标记 %{id}）。一旦超过，计数器溢出，设备会异常中断。请让对方至少每 15 次应答一次。"
cross.taken-by-sync-all:
  en: "SyncAll uses cross-core flags 11 to 14, and the kernel's own flag %{id} is still set, so SyncAll would return early. Use the ids 0 to 10."
  zh: "SyncAll 占用核间同步标记 11～14，而核函数自己设置的标记 %{id} 尚未被等待，SyncAll 会提前返回。请使用 0～10。"
cross.soft-too-small:
  en: "This form of SyncAll needs 32 bytes of ubWorkspace for each core, %{needed} in all, and its buffer has %{size} from there on."
  zh: "软同步 SyncAll 的 ubWorkspace 需要每核 32 字节，共 %{needed} 字节，但其缓冲区只剩 %{size} 字节。"
cross.soft-not-zeroed:
  en: "This form of SyncAll counts in gmWorkspace, 32 bytes for each core, and not all of that has been set to zero. It may hang or return early. Zero it on the host, or all of it on every core."
  zh: "软同步 SyncAll 在 gmWorkspace 中计数（每核 32 字节），但这块空间没有全部初始化为 0，可能卡死或提前返回。请在 Host 侧清零，或由每个核都清零全部空间。"
cross.soft-zeroed-by-other:
  en: "Block %{other} zeroes the gmWorkspace of this SyncAll, and this block does not wait for that. Zero it on the host, or all of it on every core."
  zh: "该 SyncAll 的 gmWorkspace 由 Block %{other} 清零，而本 Block 没有等待清零完成。请在 Host 侧清零，或由每个核都清零全部空间。"
cross.soft-not-zero:
  en: "The gmWorkspace of this SyncAll has to start as zeros, and it holds other values. On the device it would hang or return early."
  zh: "该 SyncAll 的 gmWorkspace 必须初始化为 0，但其中是其他数值，在设备上会卡死或提前返回。"
