_version: 2

sweep.title:
  en: "Sweep"
  zh: "参数扫描"
sweep.start:
  en: "Run the sweep"
  zh: "开始扫描"
sweep.over:
  en: "Vary"
  zh: "扫描参数"
sweep.each:
  en: "For each"
  zh: "分组参数"
sweep.nothing:
  en: "Nothing else"
  zh: "不分组"
sweep.values:
  en: "%{of}: values"
  zh: "%{of}的取值"
sweep.dimension:
  en: "%{of}, dimension %{place}"
  zh: "%{of}第 %{place} 维"
sweep.help:
  en: "A list such as 1,2,4, or a range: 1..8, 8..64:8 or 1..128:x2. Put ; between shapes."
  zh: "可填列表（如 1,2,4）或范围（1..8、8..64:8、1..128:x2）。多个形状之间用 ; 分隔。"
sweep.progress:
  en: "%{done} of %{points} %{points|run|runs}"
  zh: "已完成 %{done} / %{points}"
sweep.setting:
  en: "Setting"
  zh: "取值"
sweep.error:
  en: "Largest absolute error"
  zh: "最大绝对误差"
sweep.point:
  en: "%{cycles} %{cycles|cycle|cycles}"
  zh: "%{cycles} 个周期"
sweep.point-error:
  en: ", error %{error}"
  zh: "，误差 %{error}"
sweep.save:
  en: "Save as CSV"
  zh: "保存为 CSV"
search.title:
  en: "Best tiling"
  zh: "最优 Tiling"
search.start:
  en: "Find the best tiling"
  zh: "搜索最优 Tiling"

sweep.lost:
  en: "The simulator did not load, or ran out of memory."
  zh: "模拟器加载失败或内存不足。"
search.running:
  en: "Searching. A setting is listed once it has passed and beaten the case."
  zh: "正在搜索。通过校验且快于当前用例的组合会列在这里。"
search.about:
  en: "Tries %{points} settings of %{knobs}, and ranks those that pass."
  zh: "尝试 %{knobs} 的 %{points} 种组合，并按周期数为通过校验的组合排序。"
sweep.quickest:
  en: "quickest"
  zh: "最快"
