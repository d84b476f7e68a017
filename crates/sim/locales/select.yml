_version: 2

select.shared-bits:
  en: "In VSEL_CMPMASK_SPR mode, Select uses the first %{width} bits of the mask for each of its %{repeats} %{repeats|repeat|repeats}. For a bit for every element, use VSEL_TENSOR_TENSOR_MODE."
  zh: "VSEL_CMPMASK_SPR 模式下，Select 的 %{repeats} 次迭代都只使用 selMask 的前 %{width} 位。要让每个元素各用一位，请改用 VSEL_TENSOR_TENSOR_MODE。"
