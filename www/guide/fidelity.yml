field:
  en: "On kernels that other people wrote, the median error is 29%. That is over 125 published timings of 24 operators, where predictions ranged from 73% too short to 71% too long. The model put 29 of 31 pairs of variants in the right order, so trust its comparisons more than its times."
  zh: "对其他人编写的核函数，误差中位数为 29%。这一数字来自 24 个算子的 125 项公开实测，预测耗时最多偏短 73%，最多偏长 71%。在 31 对实现的快慢比较中，模型排对了 29 对，因此它的相对比较比绝对耗时更可信。"
lead:
  en: "Each published measurement below is repeated by a kernel of ascope's own, at full size and timing only. Its name opens that case."
  zh: "下面每一项公开的实测结果，都由 ascope 自己编写的核函数按原始规模复现（仅计时）。点击名称即可打开对应的用例。"
caveat:
  en: "Rows marked * gave the model one of its constants, so the others say more. Nearly all are long, regular kernels. On short kernels, and on ones that are bound by scalar code, the error is far larger than here."
  zh: "标有 * 的行参与了模型常数的拟合，因此其余各行更能说明问题。这些核函数几乎都耗时较长且结构规整；对耗时很短或受标量代码限制的核函数，误差远大于此处所示。"
median:
  en: "median error"
  zh: "误差中位数"
largest:
  en: "largest"
  zh: "最大误差"
plot:
  en: "Predicted against measured time. The table has the figures."
  zh: "预测耗时与实测耗时的对比，具体数值见表格。"
workload:
  en: "Workload"
  zh: "负载"
measured:
  en: "Measured, µs"
  zh: "实测（µs）"
predicted:
  en: "Predicted, µs"
  zh: "预测（µs）"
error:
  en: "Error"
  zh: "误差"
source:
  en: "source"
  zh: "出处"
library:
  en: "Matmul object"
  zh: "Matmul 对象"
