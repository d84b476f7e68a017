_version: 2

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
