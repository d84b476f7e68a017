_version: 2

form.title:
  en: "Case"
  zh: "用例"
form.operator:
  en: "Operator"
  zh: "算子"
form.variant:
  en: "Variant"
  zh: "实现"
form.axis:
  en: "Axis %{axis}, of size %{size}"
  zh: "轴 %{axis}，长度 %{size}"
form.output:
  en: "Output shape %{shape}"
  zh: "输出形状 %{shape}"
form.output-of-all:
  en: "All axes are reduced. Output shape %{shape}"
  zh: "归约所有轴，输出形状 %{shape}"
form.seed:
  en: "Seed"
  zh: "随机种子"
form.device:
  en: "Device"
  zh: "设备"
form.device-outline:
  en: "%{mhz} MHz · UB %{ub} · GM %{bandwidth}"
  zh: "%{mhz} MHz · UB %{ub} · GM %{bandwidth}"
form.cores:
  en: "Cores"
  zh: "核数"
form.one-core:
  en: "This variant uses one core."
  zh: "该实现只使用一个核。"
form.rtol:
  en: "Relative tolerance"
  zh: "相对容差 rtol"
form.atol:
  en: "Absolute tolerance"
  zh: "绝对容差 atol"
form.tolerance-help:
  en: "An element matches within atol + rtol × |reference|."
  zh: "误差不超过 atol + rtol × |参考值| 的元素视为一致。"
form.timing-only:
  en: "Timing only"
  zh: "仅计时"
form.timing-only-help:
  en: "Counts cycles without computing values. It is faster, and takes far larger shapes."
  zh: "只统计周期数，不计算数值。速度更快，也支持大得多的形状。"
form.remove:
  en: "Remove"
  zh: "移除"

data.label:
  en: "Data of %{input}"
  zh: "%{input} 的数据"
data.uniform:
  en: "Uniform"
  zh: "均匀"
data.uniform-about:
  en: "Uniform from −10 to 10."
  zh: "−10 到 10 的均匀分布。"
data.normal:
  en: "Normal"
  zh: "正态"
data.normal-about:
  en: "Mean 0, standard deviation 1."
  zh: "均值为 0、标准差为 1 的正态分布。"
data.large:
  en: "Large"
  zh: "大数"
data.large-about:
  en: "Up to ±60,000, where a plain exp overflows."
  zh: "最大 ±60000，直接求 exp 会溢出。"
data.special:
  en: "Special"
  zh: "特殊值"
data.special-about:
  en: "With −inf, +inf, NaN, zeros and extreme values."
  zh: "包含 −inf、+inf、NaN、零和极值。"
data.custom:
  en: "Custom"
  zh: "自定义"
data.custom-about:
  en: "A range such as 0..10, or every value in a list."
  zh: "填写范围（如 0..10），或列出全部数值。"

file.choose:
  en: "Open a .npy file for %{input}"
  zh: "为 %{input} 打开 .npy 文件"
file.help:
  en: "Use your own data. You can also drop files anywhere on the page. They never leave your device."
  zh: "使用自己的数据。也可以把文件拖到页面任意位置。文件不会离开你的设备。"
file.drop:
  en: "Drop a .npy file to use it as an input"
  zh: "松开即可将 .npy 文件用作输入"
file.reading:
  en: "Reading %{file}…"
  zh: "正在读取 %{file}…"
file.refused:
  en: "%{file} cannot be used. %{why}"
  zh: "无法使用 %{file}。%{why}"
file.fixes:
  en: "Fixed by a file. Remove the file to change it."
  zh: "由文件决定，移除文件后才能修改。"
file.remove:
  en: "Remove the file"
  zh: "移除文件"
file.clash:
  en: "%{file} holds %{spec}, which does not go with %{other_spec} in %{other}. Choose another file, or remove %{other} first."
  zh: "%{file} 的内容为 %{spec}，与 %{other} 的 %{other_spec} 不匹配。请另选文件，或先移除 %{other}。"
