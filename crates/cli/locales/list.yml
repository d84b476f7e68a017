_version: 2

list.file:
  en: "%{cause}"
  zh: "%{cause}"
