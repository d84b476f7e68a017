_version: 2

source.not-built-in:
  en: "This build of ascope has no compiler, so it cannot run source or check against an expression."
  zh: "当前构建的 ascope 不含编译器，无法运行源码，也无法按表达式校验。"
