_version: 2

error:
  en: "error: %{text}"
  zh: "错误：%{text}"
note:
  en: "note: %{text}"
  zh: "提示：%{text}"

input.dtype:
  en: "“%{text}” is not a dtype. Write the input as %{name}=f16[8,2048], or as %{name}=FILE.npy."
  zh: "“%{text}”不是数据类型。请写成 %{name}=f16[8,2048] 或 %{name}=FILE.npy。"
input.clashes:
  en: "%{name} is %{found}, but the other inputs need it to be %{spec}."
  zh: "%{name} 为 %{found}，但其他输入要求它是 %{spec}。"
input.unused:
  en: "This case does not use the input %{name}."
  zh: "该用例不使用输入 %{name}。"
input.disagrees:
  en: "The input %{name} is %{spec}, which disagrees with %{option}. An input fixes the shape and the dtype, so leave the option out."
  zh: "输入 %{name} 是 %{spec}，与 %{option} 不一致。形状和数据类型由输入决定，请去掉该选项。"
input.no-values:
  en: "%{option} needs values, and a timing-only run computes none."
  zh: "%{option} 需要数值，而仅计时模式不计算数值。"
input.saves-nothing:
  en: "--save, --trace and --pipes are for one run. Use them with ascope run."
  zh: "--save、--trace 和 --pipes 只用于单次运行，请配合 ascope run 使用。"
input.fixed-outputs:
  en: "--output is for Ascend C source. A built-in operator's outputs follow from its inputs."
  zh: "--output 只用于 Ascend C 源码。内置算子的输出由其输入决定。"
input.output:
  en: "Write an output as %{name}=f16[8,2048], with no data."
  zh: "请把输出写成 %{name}=f16[8,2048] 的形式，不要带数据。"

file.too-many:
  en: "%{folder} has more than %{limit} files. Name the operator project's own folder."
  zh: "%{folder} 中的文件超过 %{limit} 个。请直接指定算子工程所在的目录。"
file.choose:
  en: "%{text} Name its folder, or add --entry NAME."
  zh: "%{text}请直接指定其目录，或加上 --entry NAME。"
file.unreadable:
  en: "Cannot read %{file}: %{cause}"
  zh: "无法读取 %{file}：%{cause}"
file.unwritable:
  en: "Cannot write %{file}: %{cause}"
  zh: "无法写入 %{file}：%{cause}"
file.length:
  en: "%{file} has %{found} bytes, but %{spec} takes %{needed}."
  zh: "%{file} 有 %{found} 字节，而 %{spec} 需要 %{needed} 字节。"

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
