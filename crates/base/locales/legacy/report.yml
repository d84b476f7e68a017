_version: 2

status.pass:
  en: "Pass"
  zh: "通过"
status.unchecked:
  en: "Unchecked"
  zh: "未校验"
status.wrong:
  en: "Wrong"
  zh: "结果错误"
status.fault:
  en: "Fault"
  zh: "运行出错"
status.limit:
  en: "Over a limit"
  zh: "超出限制"
status.unsupported:
  en: "Unsupported"
  zh: "暂不支持"

severity.error:
  en: "error"
  zh: "错误"
severity.warning:
  en: "warning"
  zh: "警告"
severity.note:
  en: "note"
  zh: "提示"

stage.generate:
  en: "Generating inputs"
  zh: "正在生成输入"
stage.execute:
  en: "Running the kernel"
  zh: "正在运行核函数"
stage.time:
  en: "Timing the pipes"
  zh: "正在计算流水耗时"
stage.compare:
  en: "Comparing with the reference"
  zh: "正在与参考值比对"
stage.explain:
  en: "Tracing doubtful data to the outputs"
  zh: "正在追查可疑数据是否影响输出"

bound.launch:
  en: "Bound by the launch, which takes %{launch}% of the time: the case is too small to load the device."
  zh: "瓶颈在核启动，占总耗时的 %{launch}%：用例太小，无法让设备满载。"
bound.waiting:
  en: "Bound by waiting: even the busiest pipe, %{pipe}, works only %{busy}% of the time."
  zh: "瓶颈在等待：最忙的 %{pipe} 流水也只有 %{busy}% 的时间在工作。"
bound.scalar:
  en: "Bound by scalar work: the scalar pipe is busy %{busy}% of the time."
  zh: "瓶颈在标量计算：Scalar 流水 %{busy}% 的时间处于忙碌状态。"
bound.copy-in:
  en: "Bound by copy-in: %{pipe} is busy %{busy}% of the time."
  zh: "瓶颈在搬入：%{pipe} 流水 %{busy}% 的时间处于忙碌状态。"
bound.compute:
  en: "Bound by compute: the %{pipe} pipe is busy %{busy}% of the time."
  zh: "瓶颈在计算：%{pipe} 流水 %{busy}% 的时间处于忙碌状态。"
bound.copy-out:
  en: "Bound by copy-out: %{pipe} is busy %{busy}% of the time."
  zh: "瓶颈在搬出：%{pipe} 流水 %{busy}% 的时间处于忙碌状态。"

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

limit.tensor-bytes:
  en: "The tensors and workspace take %{size}; a full run holds at most %{limit}. Use a timing-only run, or a smaller shape."
  zh: "张量和 workspace 共 %{size}，完整运行最多容纳 %{limit}。请改用仅计时运行，或缩小形状。"
limit.elements:
  en: "%{name} has more than %{limit} elements, the most that even a timing-only run takes. A full run holds %{bytes} of tensors."
  zh: "%{name} 的元素数超过 %{limit}，这也是仅计时运行的上限。完整运行最多容纳 %{bytes} 的张量。"
limit.fits:
  en: "The shape %{shape} would work."
  zh: "形状 %{shape} 可以运行。"
limit.fits-by-mode:
  en: "The shape %{full} would work in a full run, and %{timed} in a timing-only one."
  zh: "完整运行可以使用形状 %{full}，仅计时运行可以使用 %{timed}。"
limit.records:
  en: "The kernel needs more than %{limit} timing records, about one for each instruction. Use a smaller shape, larger tiles or a faster variant."
  zh: "核函数需要的计时记录超过 %{limit} 条（约每条指令一条）。请缩小形状、增大分块或选用更快的实现。"
limit.sharing:
  en: "The kernel touches more than %{limit} separate stretches of GM. The checker forgot the earlier ones here, so it may miss a clash between those and later ones."
  zh: "核函数访问的 GM 不连续片段超过 %{limit} 个。检查器在此处丢弃了先前的记录，可能漏报它们与后续访问之间的冲突。"
