_version: 2

judge.title:
  en: "Judge"
  zh: "判题"
memory.title:
  en: "Memory"
  zh: "内存"
