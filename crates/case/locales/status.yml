_version: 2

status.pass:
  en: "Pass"
  zh: "通过"
status.unchecked:
  en: "Unchecked"
  zh: "未校验"
status.wrong:
  en: "Wrong"
  zh: "结果错误"
status.fault:
  en: "Fault"
  zh: "运行出错"
status.limit:
  en: "Over a limit"
  zh: "超出限制"
status.unsupported:
  en: "Unsupported"
  zh: "暂不支持"
