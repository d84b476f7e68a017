_version: 2

run.slow:
  en: "speed"
  zh: "性能"
