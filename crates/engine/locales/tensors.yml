_version: 2

input.literal-count:
  en: "%{name} is %{spec} and needs %{needed} %{needed|value|values}, but %{given} %{given|is|are} given."
  zh: "%{name} 为 %{spec}，需要 %{needed} 个值，但给出了 %{given} 个。"
expect.shape:
  en: "%{name} has the shape %{shape}, but its expected values have %{expected}."
  zh: "%{name} 的形状为 %{shape}，但期望值的形状为 %{expected}。"
expect.too-few:
  en: "%{name} has the shape %{shape}, but its expected values have %{expected}. If the rest is padding, check a part with an index or a slice, as in %{part}=…"
  zh: "%{name} 的形状为 %{shape}，但期望值的形状为 %{expected}。如果其余部分只是填充，可用下标或切片只校验一部分，如 %{part}=…"
expect.raw-length:
  en: "The expected values of %{file} take %{length} %{length|byte|bytes}, which is not a whole number of %{dtype}."
  zh: "%{file} 的期望值共 %{length} 字节，不是整数个 %{dtype} 元素。"
expect.operator-inputs:
  en: "The reference of %{operator} needs inputs of these shapes, in order: %{shapes}. An expression can say more."
  zh: "%{operator} 的参考实现需要依次为这些形状的输入：%{shapes}。也可以改用表达式。"
expect.no-output:
  en: "This case has no output %{name}."
  zh: "该用例没有输出 %{name}。"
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
npy.unreadable:
  en: "%{file} is not a .npy file that NumPy saved (%{cause})."
  zh: "%{file} 不是 NumPy 保存的 .npy 文件（%{cause}）。"
npy.dtype:
  en: "%{file} holds %{dtype}, which is not a tensor type. Save it as float16 or float32."
  zh: "%{file} 的元素类型为 %{dtype}，不是张量类型。请保存为 float16 或 float32。"
npy.pickled:
  en: "%{file} holds pickled Python objects. Save a plain numeric array."
  zh: "%{file} 保存的是 pickle 序列化的 Python 对象。请保存为普通数值数组。"
npy.truncated:
  en: "%{file} is cut short: it ends before all of %{spec} is read."
  zh: "%{file} 不完整：尚未读完 %{spec} 文件就已结束。"
npy.too-large:
  en: "%{file} holds %{size}; a full run holds at most %{limit}. Use a timing-only run with the same shape."
  zh: "%{file} 有 %{size} 数据，完整运行最多容纳 %{limit}。请用相同形状进行仅计时运行。"
npy.narrowed:
  en: "%{file} holds float64, which the device lacks. It was rounded to f32."
  zh: "%{file} 为 float64，设备不支持，已舍入为 f32。"
expect.inexact-input:
  en: "%{name} has integers beyond 2^53, which an expression would round, as it is computed in f64. Give the expected values as a .npy or .bin file, which is compared exactly."
  zh: "%{name} 含有超过 2^53 的整数，而表达式以 f64 计算，会将其舍入。请用 .npy 或 .bin 文件给出期望值，文件按整数精确比对。"
expect.inexact-result:
  en: "The expression gives integers of 2^53 or more, which it may have rounded, as it is computed in f64. Give the expected values as a .npy or .bin file, which is compared exactly."
  zh: "表达式的结果达到或超过 2^53，而表达式以 f64 计算，可能已将其舍入。请用 .npy 或 .bin 文件给出期望值，文件按整数精确比对。"
verdict.constant-passes:
  en: "This check proves little: with rtol %{rtol} and atol %{atol}, %{value} is within the tolerance of every element of %{name}. Use a smaller tolerance, or data whose results are larger or vary more."
  zh: "这次校验说明不了多少问题：在 rtol %{rtol}、atol %{atol} 下，即使 %{name} 的所有元素都是 %{value} 也在容差之内。请减小容差，或改用结果更大、差异更明显的数据。"
verdict.own-scale:
  en: "Every error in %{name} is under the usual atol of %{nominal}. But its reference is too small for that to prove anything, so atol was scaled down. If absolute accuracy is all that you need, set atol to %{nominal}."
  zh: "%{name} 的所有误差都小于常用的 atol %{nominal}，但参考值过小，该容差起不到校验作用，因此 atol 已相应缩小。如果只关心绝对误差，请把 atol 设为 %{nominal}。"
verdict.undefined:
  en: "The reference has no value for %{count} %{count|element|elements} of %{name}, as after a division by zero, so %{count|it was|they were} not compared."
  zh: "%{name} 有 %{count} 个元素的参考值没有定义（例如除以零），因此未参与比对。"
verdict.generated-zeros:
  en: "The data that ascope generates for %{names} may hold zeros. Give a divisor a range such as 1..10."
  zh: "ascope 为 %{names} 生成的数据可能含有 0。请为除数指定 1..10 这样的范围。"
