_version: 2

severity.error:
  en: "error"
  zh: "错误"
severity.warning:
  en: "warning"
  zh: "警告"
severity.note:
  en: "note"
  zh: "提示"
