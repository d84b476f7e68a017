_version: 2

call.not-on-device:
  en: "%{device} has no %{call}."
  zh: "%{device} 不支持 %{call}。"
