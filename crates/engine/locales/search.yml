_version: 2

search.mismatch:
  en: "Wrong elements of %{name}: %{count} of %{elements}. %{element} is %{got}, and should be %{expected}."
  zh: "%{name} 的 %{elements} 个元素中有 %{count} 个错误。%{element} 为 %{got}，应为 %{expected}。"
