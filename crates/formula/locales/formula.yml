_version: 2

formula.blank:
  en: "The expression is empty. Write one such as x + y."
  zh: "表达式为空。示例：x + y。"
formula.too-long:
  en: "An expression can have at most %{max} characters."
  zh: "表达式最多 %{max} 个字符。"
formula.too-deep:
  en: "At character %{column}, the expression nests more than %{max} operations or brackets deep."
  zh: "第 %{column} 个字符处：运算或括号的嵌套超过了 %{max} 层。"
formula.unfinished:
  en: "The expression ends too soon: something is missing at character %{column}."
  zh: "表达式不完整：第 %{column} 个字符处还缺少内容。"
formula.unexpected:
  en: "“%{text}” cannot stand at character %{column}. Look for a missing operator, comma or bracket."
  zh: "第 %{column} 个字符处不应出现“%{text}”。请检查是否漏了运算符、逗号或括号。"
formula.unclosed:
  en: "The “%{text}” at character %{column} is never closed."
  zh: "第 %{column} 个字符处的“%{text}”没有闭合。"
formula.assignment:
  en: "The “=” at character %{column} would assign. Write only the right-hand side, or == to compare."
  zh: "第 %{column} 个字符处的“=”是赋值。只需写等号右边的部分；比较请用 ==。"
formula.caret:
  en: "The “^” at character %{column} could mean two things. Write ** for a power, or bitwise_xor(a, b)."
  zh: "第 %{column} 个字符处的“^”有歧义。乘方请写 **，按位异或请写 bitwise_xor(a, b)。"
formula.chained:
  en: "At character %{column}, “%{text}”: comparisons cannot be chained. Put each in brackets, as in (0 < x) & (x < 1)."
  zh: "第 %{column} 个字符处的“%{text}”：比较运算不能连写。请分别加上括号，例如 (0 < x) & (x < 1)。"
formula.number:
  en: "At character %{column}, “%{text}”: this is not a number. A product needs a *, as in 2 * x."
  zh: "第 %{column} 个字符处的“%{text}”：这不是有效的数字。乘法需要写出 *，例如 2 * x。"
formula.unknown-name:
  en: "At character %{column}, “%{text}”: no tensor or attribute has this name."
  zh: "第 %{column} 个字符处的“%{text}”：没有叫这个名字的张量或属性。"
formula.unknown-function:
  en: "At character %{column}, “%{text}”: expressions have no function “%{function}”. Build it from others, or check against a file."
  zh: "第 %{column} 个字符处的“%{text}”：表达式不支持函数“%{function}”。可以用其他函数组合出来，或改用文件作为期望结果。"
formula.not-a-value:
  en: "At character %{column}, “%{text}”: a number or a tensor is needed here."
  zh: "第 %{column} 个字符处的“%{text}”：此处需要数值或张量。"
formula.missing-argument:
  en: "At character %{column}, “%{text}”: %{function} needs its argument “%{parameter}”."
  zh: "第 %{column} 个字符处的“%{text}”：%{function} 缺少参数“%{parameter}”。"
formula.extra-argument:
  en: "At character %{column}, “%{text}”: this is one argument too many for %{function}."
  zh: "第 %{column} 个字符处的“%{text}”：传给 %{function} 的这个参数是多余的。"
formula.keyword:
  en: "At character %{column}: %{function} has no parameter “%{keyword}”, or was given it twice."
  zh: "第 %{column} 个字符处：%{function} 没有参数“%{keyword}”，或该参数重复给出。"
formula.choice:
  en: "At character %{column}, “%{text}”: use one of %{choices}."
  zh: "第 %{column} 个字符处的“%{text}”：可选值为 %{choices}。"
formula.dtype:
  en: "At character %{column}, “%{text}”: name a type, such as np.float16 or np.int32."
  zh: "第 %{column} 个字符处的“%{text}”：请写出具体的数据类型，例如 np.float16 或 np.int32。"
formula.not-whole:
  en: "At character %{column}, “%{text}”: an axis, size, index or flag must be a whole number, not %{value}. If this is a tensor, give it literal values."
  zh: "第 %{column} 个字符处的“%{text}”：轴、维度大小、下标和开关都必须是整数，而这里是 %{value}。如果它是张量，请直接填写它的值。"
formula.not-a-list:
  en: "At character %{column}, “%{text}”: a few whole numbers are needed here, such as axes, not a tensor of shape %{shape}. To compare two tensors, use maximum or minimum."
  zh: "第 %{column} 个字符处的“%{text}”：此处需要少量整数（例如轴），而不是形状为 %{shape} 的张量。逐元素比较两个张量请用 maximum 或 minimum。"
formula.not-one:
  en: "At character %{column}, “%{text}”: one axis or number is needed here, not %{count}."
  zh: "第 %{column} 个字符处的“%{text}”：此处需要一个轴或数值，实际给了 %{count} 个。"
formula.axis-range:
  en: "At character %{column}, “%{text}”: the shape %{shape} has no axis %{axis}."
  zh: "第 %{column} 个字符处的“%{text}”：形状 %{shape} 没有轴 %{axis}。"
formula.axis-twice:
  en: "At character %{column}, “%{text}”: axis %{axis} is named twice."
  zh: "第 %{column} 个字符处的“%{text}”：轴 %{axis} 重复出现。"
formula.permutation:
  en: "At character %{column}, “%{text}”: name each axis of the shape %{shape} once."
  zh: "第 %{column} 个字符处的“%{text}”：形状 %{shape} 的每个轴都要恰好出现一次。"
formula.broadcast:
  en: "At character %{column}, “%{text}”: the shapes %{left} and %{right} do not broadcast. From the last dimension on, sizes must be equal or 1. After a reduction, keepdims=True may help."
  zh: "第 %{column} 个字符处的“%{text}”：形状 %{left} 和 %{right} 无法广播。从最后一维起，对应维度必须相等或为 1。如果前面做了归约，可以试试 keepdims=True。"
formula.matmul:
  en: "At character %{column}, “%{text}”: the shapes %{left} and %{right} have no matrix product. They must be [..., M, K] and [..., K, N], with batches that broadcast."
  zh: "第 %{column} 个字符处的“%{text}”：形状 %{left} 和 %{right} 无法做矩阵乘。两者应为 [..., M, K] 和 [..., K, N]，且 batch 维可以广播。"
formula.batched-dot:
  en: "At character %{column}, “%{text}”: use @ to multiply batches of matrices."
  zh: "第 %{column} 个字符处的“%{text}”：批量矩阵乘请使用 @。"
formula.not-a-matrix:
  en: "At character %{column}, “%{text}”: at least two dimensions are needed, but the shape is %{shape}."
  zh: "第 %{column} 个字符处的“%{text}”：至少需要两维，而实际形状是 %{shape}。"
formula.reshape:
  en: "At character %{column}, “%{text}”: the elements of the shape %{shape} do not fill the shape %{wanted} exactly."
  zh: "第 %{column} 个字符处的“%{text}”：形状 %{shape} 无法变为 %{wanted}，元素个数对不上。"
formula.ragged:
  en: "At character %{column}, “%{text}”: the items of a list must have one shape."
  zh: "第 %{column} 个字符处的“%{text}”：列表中各项的形状必须相同。"
formula.indices:
  en: "At character %{column}, “%{text}”: there are more indices than the shape %{shape} has dimensions."
  zh: "第 %{column} 个字符处的“%{text}”：下标个数超过了形状 %{shape} 的维数。"
formula.index-range:
  en: "At character %{column}, “%{text}”: index %{index} is outside a dimension of size %{size}."
  zh: "第 %{column} 个字符处的“%{text}”：下标 %{index} 越界，该维的大小是 %{size}。"
formula.no-elements:
  en: "At character %{column}, “%{text}”: this has no elements."
  zh: "第 %{column} 个字符处的“%{text}”：结果中没有任何元素。"
formula.rank:
  en: "At character %{column}, “%{text}”: the shape %{shape} has more than %{max} dimensions."
  zh: "第 %{column} 个字符处的“%{text}”：形状 %{shape} 超过了 %{max} 维。"
formula.elements:
  en: "At character %{column}, “%{text}”: the shape %{shape} has more than %{max} elements. Use smaller tensors."
  zh: "第 %{column} 个字符处的“%{text}”：形状 %{shape} 的元素超过了 %{max} 个。请缩小张量。"
formula.memory:
  en: "The expression would hold %{size} of intermediate values; the most is %{max}. Use smaller tensors, or check against a file."
  zh: "该表达式的中间结果需要 %{size} 内存，上限是 %{max}。请缩小张量，或改用文件作为期望结果。"
formula.work:
  en: "The expression would take %{steps} steps; the most is %{max}. Use smaller tensors, or check against a file."
  zh: "该表达式需要 %{steps} 步运算，上限是 %{max} 步。请缩小张量，或改用文件作为期望结果。"
