_version: 2

host.list-length:
  en: "A list has from 1 to %{limit} tensors."
  zh: "列表须包含 1 到 %{limit} 个 Tensor。"
