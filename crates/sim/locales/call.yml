_version: 2

call.not-on-device:
  en: "%{device} has no %{call}."
  zh: "%{device} 不支持 %{call}。"
call.not-simulated:
  en: "%{device} has %{call}, but ascope does not simulate it there."
  zh: "%{device} 支持 %{call}，但 ascope 尚未在该设备上模拟它。"
