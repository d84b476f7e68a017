_version: 2

launch.no-blocks:
  en: "A launch needs at least one block."
  zh: "启动核函数至少需要一个 Block。"
launch.sync-all:
  en: "SyncAll waits for ever: only %{waiting} of %{blocks} blocks %{waiting|reaches|reach} it, and every block has to."
  zh: "SyncAll 会一直等待：%{blocks} 个 Block 中只有 %{waiting} 个到达，而每个 Block 都必须到达。"
launch.more-than-cores:
  en: "The others cannot start until these end, as there %{cores|is 1 core|are %{cores} cores}. Launch no more blocks than that."
  zh: "只有 %{cores} 个核，其余 Block 要等这些结束后才能开始。Block 数不能超过核数。"
launch.waiting:
  en: "Waiting: %{waits}."
  zh: "正在等待：%{waits}。"
launch.returned:
  en: "Already returned: %{cores}."
  zh: "已经返回：%{cores}。"
launch.past-workspace:
  en: "The access reaches %{end} bytes into the kernel's part of the workspace, which starts after the system's %{reserved} bytes. That takes %{needed} bytes, and the host asked for %{size}. Ask for GetLibApiWorkSpaceSize() plus what the kernel uses."
  zh: "访问到达用户 workspace 的第 %{end} 字节，而用户 workspace 位于 %{reserved} 字节的系统 workspace 之后，共需 %{needed} 字节，但 Host 只申请了 %{size} 字节。请申请 GetLibApiWorkSpaceSize() 与核函数用量之和。"
