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
  en: "An element matches within atol + rtol × |reference|. A blank atol follows the type, and shrinks with a small reference."
  zh: "误差不超过 atol + rtol × |参考值| 的元素视为一致。atol 留空时随数据类型而定，参考值较小时相应缩小。"
form.timing-only:
  en: "Timing only"
  zh: "仅计时"
form.timing-only-help:
  en: "Counts cycles without computing values. It is faster, and takes far larger shapes."
  zh: "只统计周期数，不计算数值。速度更快，也支持大得多的形状。"
form.remove:
  en: "Remove"
  zh: "移除"
form.entry:
  en: "What to run"
  zh: "运行入口"
form.defines:
  en: "Macro definitions"
  zh: "宏定义"
form.defines-help:
  en: "As a compiler's -D takes them: SCENARIO_NUM=2 DEBUG."
  zh: "相当于编译器的 -D 选项，如 SCENARIO_NUM=2 DEBUG。"
form.steps:
  en: "Step budget"
  zh: "执行步数上限"
form.steps-help:
  en: "Ends a loop that never would. Raise it for a long scalar kernel."
  zh: "用于终止死循环。标量计算量很大时可以调高。"
form.inputs:
  en: "Inputs"
  zh: "输入"
form.outputs:
  en: "Outputs"
  zh: "输出"
form.attributes:
  en: "Attributes"
  zh: "属性"
form.arguments:
  en: "Arguments"
  zh: "核函数参数"
form.all-dtypes:
  en: "Type of all inputs"
  zh: "统一数据类型"
form.all-shapes:
  en: "Shape of all inputs"
  zh: "统一形状"
form.automatic:
  en: "Auto"
  zh: "自动"
form.automatic-as:
  en: "%{value} (auto)"
  zh: "%{value}（自动）"
form.by-reference:
  en: "By reference"
  zh: "随参考值"
form.by-dtype:
  en: "By type"
  zh: "随数据类型"
form.in-place:
  en: "Check in place"
  zh: "原地校验"
form.in-place-help:
  en: "For an input that the kernel changes: check what it holds after the run."
  zh: "核函数会原地修改该输入时，校验它在运行后的值。"
form.guess:
  en: "Fill in likely values"
  zh: "按名称推测参数值"
form.guess-help:
  en: "Guesses from the names and the shape. Check them: a wrong one can make a sound kernel fail."
  zh: "根据参数名和形状推测。请核对：取值不当会让正确的核函数出错。"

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
data.blank:
  en: "No data: an output"
  zh: "无数据（输出）"
data.absent:
  en: "Left out"
  zh: "不传入"

file.choose:
  en: "Open a .npy file for %{input}"
  zh: "为 %{input} 打开 .npy 文件"
file.help:
  en: "Use your own data. You can also drop files anywhere on the page. They never leave your device."
  zh: "使用自己的数据。也可以把文件拖到页面任意位置。文件不会离开你的设备。"
file.drop:
  en: "Drop a .npy file, source files, a project folder or a .zip"
  zh: "松开即可打开 .npy 文件、源文件或算子工程文件夹"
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
file.any:
  en: "File"
  zh: "文件"
file.choose-any:
  en: "Open a .npy or .bin file for %{input}"
  zh: "为 %{input} 打开 .npy 或 .bin 文件"

argument.int:
  en: "A whole number"
  zh: "整数"
argument.float:
  en: "A number"
  zh: "数值"
argument.text:
  en: "Text"
  zh: "字符串"
argument.list:
  en: "A list, as 0,-1"
  zh: "列表，如 0,-1"

tensor.dtype:
  en: "Type of %{name}"
  zh: "%{name} 的数据类型"
tensor.shape:
  en: "Shape of %{name}"
  zh: "%{name} 的形状"
tensor.golden:
  en: "made from its output's reference"
  zh: "由对应输出的参考值生成"
tensor.in-place:
  en: "changed in place"
  zh: "原地修改"
tensor.of-reference:
  en: "shaped as its reference"
  zh: "形状取自参考值"
tensor.inferred:
  en: "shaped by InferShape"
  zh: "形状取自 InferShape"
tensor.of-program:
  en: "sized by the program"
  zh: "大小由程序决定"

expected.label:
  en: "Check %{name} against"
  zh: "%{name} 的参考值"
expected.kind:
  en: "Kind of reference for %{name}"
  zh: "%{name} 的参考值来源"
expected.choose:
  en: "Open a golden file for %{name}"
  zh: "为 %{name} 打开真值文件"
expected.expression:
  en: "Expression"
  zh: "表达式"
expected.expression-help:
  en: "As in NumPy, over the inputs and attributes: softmax(x, axis=-1). To check only parts: %{name}[0] = sum(x); %{name}[1:] = 0."
  zh: "NumPy 风格，可使用输入和属性，如 softmax(x, axis=-1)。只校验一部分时写作 %{name}[0] = sum(x); %{name}[1:] = 0。"
expected.operator-help:
  en: "The operator's f64 reference. Parameters may follow: logsumexp axes=-1."
  zh: "使用该算子的 f64 参考实现，可附带参数，如 logsumexp axes=-1。"
expected.such-as:
  en: "such as %{expression}"
  zh: "例如 %{expression}"
form.all-ignored:
  en: "Not used: each input has its own, or the code decides it."
  zh: "未生效：各输入已单独指定，或由代码决定。"
