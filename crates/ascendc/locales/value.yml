_version: 2

value.int:
  en: "“%{text}” is not a whole number."
  zh: "“%{text}”不是整数。"
value.float:
  en: "“%{text}” is not a number."
  zh: "“%{text}”不是数值。"
value.range:
  en: "%{value} does not fit in %{type}."
  zh: "%{value} 超出了 %{type} 的范围。"
