# Calls that are made of several basic ones.

Sigmoid:
  en: "dst = 1 / (1 + exp(−src))"
  zh: "按元素求 dst = 1 / (1 + exp(−src))"
Silu:
  en: "dst = src × sigmoid(src)"
  zh: "按元素求 dst = src × sigmoid(src)"
Swish:
  en: "dst = src × sigmoid(scalar × src)"
  zh: "按元素求 dst = src × sigmoid(标量 × src)"
Gelu FasterGelu FasterGeluV2:
  en: "An approximation of the GELU activation."
  zh: "GELU 激活函数的近似计算。"
Erf Erfc:
  en: "The error function of each element, or its complement."
  zh: "按元素求误差函数或互补误差函数。"
Log2 Log10:
  en: "The logarithm of each element, to this base."
  zh: "按元素求以 2 或 10 为底的对数。"
Sin Cos Tan:
  en: "The trigonometric function of each element, in radians."
  zh: "按元素求三角函数，单位为弧度。"
Asin Acos Atan:
  en: "The inverse trigonometric function of each element."
  zh: "按元素求反三角函数。"
Sinh Cosh Tanh:
  en: "The hyperbolic function of each element."
  zh: "按元素求双曲函数。"
Asinh Acosh Atanh:
  en: "The inverse hyperbolic function of each element."
  zh: "按元素求反双曲函数。"
Floor:
  en: "Rounds each element down."
  zh: "按元素向下取整。"
Ceil:
  en: "Rounds each element up. Given two integers, divides and rounds up."
  zh: "按元素向上取整；参数为两个整数时做向上取整的除法。"
Round:
  en: "Rounds each element to the nearest whole number."
  zh: "按元素取最接近的整数。"
Trunc:
  en: "Rounds each element towards zero."
  zh: "按元素向零取整。"
Frac:
  en: "What is left of each element after Trunc."
  zh: "按元素取小数部分。"
Sign:
  en: "−1, 0 or 1, by each element's sign."
  zh: "按元素取符号：−1、0 或 1。"
ClampMax ClampMin:
  en: "Limits each element from above or from below."
  zh: "按元素限制上界或下界。"
Power:
  en: "Raises each element to a power."
  zh: "按元素求幂。"
Fmod:
  en: "The remainder of each division, with the sign of the dividend."
  zh: "按元素求余数，符号与被除数相同。"
Sum SumParams:
  en: "The sum of each row."
  zh: "对每一行求和。"
Mean MeanParams:
  en: "The mean of each row."
  zh: "对每一行求平均值。"
ReduceMean:
  en: "The mean of each row or column, by the pattern."
  zh: "按 pattern 对每行或每列求平均值。"
Pattern ReducePattern:
  en: "AR reduces along each row, and RA along each column."
  zh: "AR 沿每一行归约，RA 沿每一列归约。"
CumSum CumSumInfo CumSumConfig CumSumAlgorithm:
  en: "Running sums along the rows or the columns."
  zh: "按行或按列求累加和。"
SoftMax SoftMaxShapeInfo SoftmaxConfig:
  en: "The softmax of each row."
  zh: "对每一行求 softmax。"
SimpleSoftMax:
  en: "The softmax of each row, from sums and maxima that are known."
  zh: "用已知的和与最大值对每一行求 softmax。"
SoftMaxTiling SoftMaxTilingFunc:
  en: "The tiling that SoftMax takes, which the host works out."
  zh: "SoftMax 所需的 Tiling，在 Host 侧计算。"
IsBasicBlockInSoftMax:
  en: "Whether the tiling suits SoftMax's basic-block mode."
  zh: "该 Tiling 是否满足 SoftMax 的基本块条件。"
Broadcast BroadCast:
  en: "Repeats a tensor along an axis of size 1."
  zh: "沿长度为 1 的轴广播张量。"
Arange ArithProgression:
  en: "Fills a tensor with an arithmetic progression."
  zh: "生成等差数列。"
Fill InitOutput InitGlobalMemory:
  en: "Fills a stretch of GM with one value."
  zh: "用一个值填充一段 GM。"
Get*TmpSize:
  en: "On the host: the bytes of sharedTmpBuffer that the call can use."
  zh: "Host 侧接口：获取该计算所需 sharedTmpBuffer 的字节数。"
Get*TmpBufferFactorSize:
  en: "On the host: the call's scratch memory, as a multiple of its input."
  zh: "Host 侧接口：获取该计算所需临时空间相对于输入的倍数。"
