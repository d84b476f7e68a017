_version: 2

argument.shift:
  en: "The shift count is %{value}, but must be from 0 to %{limit}."
  zh: "移位位数为 %{value}，但取值范围是 0 到 %{limit}。"
