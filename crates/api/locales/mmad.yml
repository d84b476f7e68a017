_version: 2

mmad.bias-ignored:
  en: "cmatrixInitVal is true, so this Mmad starts from zero and ignores its bias. Set it to false."
  zh: "cmatrixInitVal 为 true，这条 Mmad 会从 0 开始累加，Bias 不生效。请将其设为 false。"
