_version: 2

call.unlisted:
  en: "The vendor does not list %{call} for %{device}, though its library has it there."
  zh: "官方文档未列出 %{device} 支持 %{call}，但其库中有对应实现。"
