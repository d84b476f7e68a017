lead:
  en: "Each published measurement below is repeated by a kernel of ascope's own, at full size and timing only. Its name opens that case."
  zh: "下面每一项公开的实测结果，都由 ascope 自己编写的核函数按原始规模复现（仅计时）。点击名称即可打开对应的用例。"
caveat:
  en: "Rows marked * gave the model one of its constants, so the others say more. Nearly all are long, regular kernels. Very short ones have not been compared with a device, and ones that are bound by scalar code only in rows marked *."
  zh: "标有 * 的行参与了模型常数的拟合，因此其余各行更能说明问题。这些核函数几乎都耗时较长且结构规整；极短的核函数尚未与真机对比，受标量代码限制的核函数仅在标有 * 的行中对比过。"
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
