_version: 2

cycles.title:
  en: "Cycles"
  zh: "性能"
cycles.estimates:
  en: "Cycles are estimates: median error 29%."
  zh: "周期数为估算值，误差中位数 29%。"
cycles.none:
  en: "There is no timeline, as the kernel did not run to its end."
  zh: "核函数未运行完毕，因此没有流水图。"

timeline.title:
  en: "Timeline"
  zh: "流水图"
timeline.chart:
  en: "Timeline of each pipe of each core"
  zh: "各核各流水的时间线"
timeline.unit:
  en: "cycle"
  zh: "周期"
timeline.core:
  en: "Core to show in detail"
  zh: "要详细查看的核"
timeline.vector-core:
  en: "vector core"
  zh: "Vector 核"
timeline.cube-core:
  en: "cube core"
  zh: "Cube 核"
timeline.all-cores:
  en: "All %{count} %{kind} cores"
  zh: "全部 %{count} 个 %{kind} 核"
timeline.bands:
  en: "A lane each. Pick one to see it above."
  zh: "每核一行，点选可在上方查看。"
timeline.overlap:
  en: "Overlaps the AIV: %{share} of the view"
  zh: "与 AIV 并行的时间占视图的 %{share}"
timeline.no-overlap:
  en: "Takes turns with the AIV"
  zh: "与 AIV 轮流工作，没有重叠"
timeline.range:
  en: "%{start} – %{end} (%{time})"
  zh: "%{start} – %{end}（%{time}）"
timeline.zoom-in:
  en: "Zoom in"
  zh: "放大"
timeline.zoom-out:
  en: "Zoom out"
  zh: "缩小"
timeline.fit:
  en: "Show the whole run"
  zh: "显示全部"
timeline.unmark:
  en: "Stop following this line"
  zh: "取消高亮此行"
timeline.launch:
  en: "Launch"
  zh: "核启动"
timeline.working:
  en: "working"
  zh: "执行"
timeline.waiting:
  en: "waiting"
  zh: "等待"
timeline.waiting-for-core:
  en: "waiting for another core"
  zh: "核间等待"
timeline.idle:
  en: "Idle"
  zh: "空闲"
timeline.load:
  en: "%{share} busy"
  zh: "流水占比 %{share}"
timeline.issue:
  en: "Issuing %{name}"
  zh: "发射 %{name}"
timeline.extent:
  en: "%{cycles} %{cycles|cycle|cycles} (%{time}) from cycle %{start}"
  zh: "%{cycles} 个周期（%{time}），始于第 %{start} 周期"
timeline.merged:
  en: "The longest of %{count} instructions and waits, together %{share} busy. Zoom in to tell them apart."
  zh: "此处合并了 %{count} 条指令和等待（流水占比 %{share}），显示的是最长的一条。放大可逐条查看。"
timeline.cause:
  en: "The flag is set at:"
  zh: "同步信号来自："
timeline.help-mouse:
  en: "Ctrl + wheel or double-click to zoom · drag to pan · click a span to find its line"
  zh: "Ctrl + 滚轮或双击缩放 · 拖动平移 · 点击色块定位源码行"
timeline.help-touch:
  en: "Pinch to zoom · drag to pan · tap a span to find its line"
  zh: "双指缩放 · 拖动平移 · 轻点色块定位源码行"
timeline.help-keys:
  en: "W, S zoom · A, D pan · 0 whole run · arrows pick a span · Enter finds its line · M shows memory there · Page Up, Page Down change core"
  zh: "W、S 缩放 · A、D 平移 · 0 显示全部 · 方向键选择色块 · Enter 定位源码行 · M 查看此处内存 · Page Up、Page Down 切换核"

pipes.title:
  en: "Busy share"
  zh: "流水占比"
pipes.mean:
  en: "mean over the cores"
  zh: "各核平均"

roofs.title:
  en: "Roofs"
  zh: "性能上限"
roofs.scale:
  en: "100% is on the roof"
  zh: "100% 即达到上限"
roofs.memory:
  en: "Memory"
  zh: "带宽"
roofs.memory-help:
  en: "Reading each input and writing each output once, at the device’s sustained bandwidth."
  zh: "按设备的持续带宽，每个输入读一次、每个输出写一次所需的时间。"
roofs.compute:
  en: "Compute"
  zh: "算力"
roofs.compute-help:
  en: "The vector or cube work that was executed, whichever takes longer, at full width and with no overhead, over all the cores."
  zh: "已执行的矢量或矩阵计算（取耗时较长者）在满负荷、无额外开销且均分到所有核时所需的时间。"
roofs.least:
  en: "at best %{cycles} %{cycles|cycle|cycles}"
  zh: "最少 %{cycles} 个周期"
roofs.traffic:
  en: "Moved %{moved} at %{rate}; the tensors hold %{needed}."
  zh: "实际搬运 %{moved}（%{rate}），张量共 %{needed}。"

tiling.title:
  en: "Tiling"
  zh: "Tiling 切分"
tiling.blocks:
  en: "Blocks"
  zh: "核数（blockDim）"
tiling.overhead:
  en: "Launch cycles"
  zh: "核启动周期数"
tiling.instructions:
  en: "Instructions"
  zh: "指令数"
tiling.time:
  en: "Cycles and time"
  zh: "周期数与耗时"

source.title:
  en: "Source"
  zh: "源码"
source.busy:
  en: "Busy"
  zh: "执行"
source.waited:
  en: "Waited"
  zh: "等待"
source.explained:
  en: "Cycles, summed over the cores. Pick a line to find it in the timeline."
  zh: "周期数为各核之和。点选一行可在流水图中高亮。"
source.file-share:
  en: "%{file}: %{share} of the busy cycles"
  zh: "%{file}：占执行周期的 %{share}"
source.line-cost:
  en: "Line %{line}. Busy cycles: %{busy}. Cycles waited: %{waited}. Instructions: %{instructions}."
  zh: "第 %{line} 行：执行 %{busy} 个周期，等待 %{waited} 个周期，共 %{instructions} 条指令。"

gains.title:
  en: "What each knob buys"
  zh: "各调优参数的收益"
gains.about:
  en: "Cycles with one knob changed. Pick a column to see its timeline."
  zh: "只改动一个参数时的周期数。点选柱形可查看对应的流水图。"
gains.measure:
  en: "Try the other values"
  zh: "测试其他取值"
gains.better:
  en: "%{better} is %{gain}× as fast as %{worst}"
  zh: "取 %{better} 的速度是取 %{worst} 的 %{gain} 倍"
gains.none:
  en: "makes little difference here"
  zh: "对此用例影响很小"
gains.setting:
  en: "%{knob} %{value}: %{cycles} %{cycles|cycle|cycles}"
  zh: "%{knob} 取 %{value}：%{cycles} 个周期"
source.is-rust:
  en: "A built-in kernel is written in Rust, with the same calls as Ascend C."
  zh: "内置核函数用 Rust 编写，调用的接口与 Ascend C 相同。"
source.to-ascend-c:
  en: "See it in Ascend C"
  zh: "查看 Ascend C 版本"
