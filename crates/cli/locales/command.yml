_version: 2

error:
  en: "error: %{text}"
  zh: "错误：%{text}"
note:
  en: "note: %{text}"
  zh: "提示：%{text}"
input.saves-nothing:
  en: "--save, --trace and --pipes are for one run. Use them with ascope run."
  zh: "--save、--trace 和 --pipes 只用于单次运行，请配合 ascope run 使用。"
file.unwritable:
  en: "Cannot write %{file}: %{cause}"
  zh: "无法写入 %{file}：%{cause}"
file.is-read:
  en: "%{option} would write over %{file}, which this case reads. Nothing was run. Choose another file."
  zh: "%{option} 会覆盖该用例要读取的文件 %{file}，因此没有运行。请换一个文件。"
file.is-written:
  en: "%{other} and %{option} would write the same file. Nothing was run. Give each its own."
  zh: "%{other} 和 %{option} 会写入同一个文件，因此没有运行。请分别指定不同的文件。"
output.unwritable:
  en: "Cannot write to standard output: %{cause}"
  zh: "无法写入标准输出：%{cause}"
progress.running:
  en: "Running"
  zh: "正在运行"
progress.writing:
  en: "Writing files"
  zh: "正在写入文件"
list.devices:
  en: "Devices"
  zh: "设备"
list.device:
  en: "%{title}. Vector cores: %{cores}, at %{mhz} MHz. UB: %{ub}. GM: %{bandwidth} GB/s."
  zh: "%{title}。Vector 核：%{cores} 个，%{mhz} MHz。UB：%{ub}。GM：%{bandwidth} GB/s。"
list.parameter:
  en: "%{help} Default: %{default}."
  zh: "%{help}默认值：%{default}。"
run.accuracy:
  en: "%{tensor}: %{matching} of %{elements} match (rtol %{rtol}, atol %{atol}). Largest error: %{abs}, %{ulp} ulp."
  zh: "%{tensor}：%{elements} 个元素中有 %{matching} 个符合容差（rtol %{rtol}，atol %{atol}）。最大误差：%{abs}，%{ulp} ulp。"
run.scaled:
  en: "%{atol}, scaled to the reference"
  zh: "%{atol}，已按参考值的量级调整"
run.integer-accuracy:
  en: "%{tensor}: %{matching} of %{elements} match exactly."
  zh: "%{tensor}：%{elements} 个元素中有 %{matching} 个完全一致。"
run.mismatch:
  en: "%{element} is %{got}, expected %{expected}"
  zh: "%{element} 为 %{got}，应为 %{expected}"
run.times:
  en: "%{count} times"
  zh: "共 %{count} 次"
run.cycles:
  en: "%{cycles} cycles, %{time} µs (a model's estimate). Cores: %{cores}. Memory roof: %{memory}%. Compute roof: %{compute}%."
  zh: "%{cycles} 个周期，%{time} µs（模型估算）。核数：%{cores}。达到访存上限的 %{memory}%，计算上限的 %{compute}%。"
run.console:
  en: "Printed:"
  zh: "程序输出："
run.exit-code:
  en: "Exit code: %{code}"
  zh: "退出码：%{code}"
run.launch:
  en: "Launch %{number}: %{cycles} cycles"
  zh: "第 %{number} 次启动：%{cycles} 个周期"
run.more-launches:
  en: "Further launches: %{count}"
  zh: "另有 %{count} 次启动"
judge.shape-unused:
  en: "The default list has shapes of its own. To judge another, put it in a file for --cases."
  zh: "默认列表使用自带的形状。要评测其他形状，请写入文件并通过 --cases 给出。"
judge.more-hazards:
  en: "More errors and warnings: %{count}. ascope run with the case's link shows them all."
  zh: "另有 %{count} 条错误或警告，用 ascope run 运行链接可查看全部。"
judge.links-withheld:
  en: "Long links were left out. --links prints them."
  zh: "较长的链接未显示，加上 --links 可以输出。"
judge.judging:
  en: "Case %{number} of %{count}: %{case}"
  zh: "第 %{number}/%{count} 个用例：%{case}"
judge.no-sum:
  en: "none, with %{passed} of %{cases} passed"
  zh: "无（%{cases} 个用例通过 %{passed} 个）"
judge.trying:
  en: "Try %{number} of %{budget}: %{case}"
  zh: "第 %{number}/%{budget} 次尝试：%{case}"
judge.shrinking:
  en: "A case failed. Shrinking it: %{case}"
  zh: "发现失败的用例，正在缩小：%{case}"
judge.failing-case:
  en: "This case fails: %{case}"
  zh: "失败的用例：%{case}"
run.slow:
  en: "speed"
  zh: "性能"
sweep.nothing-to-vary:
  en: "Say what to vary with --over NAME=V1,V2, or use --find-best-tiling. This case has: %{choices}."
  zh: "请用 --over NAME=V1,V2 指定扫描参数，或使用 --find-best-tiling。该用例可用的参数：%{choices}。"
