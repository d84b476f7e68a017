_version: 2

slow.title:
  en: "Why it is slow"
  zh: "性能瓶颈分析"
slow.roof-title:
  en: "What bounds it"
  zh: "性能受限于"
slow.ranked:
  en: "Each with the cycles that mending it alone would save, as an estimate"
  zh: "各项附有单独优化可节省的周期数（估算）"
slow.at-stake:
  en: "About %{cycles} %{cycles|cycle|cycles} at stake"
  zh: "约可节省 %{cycles} 个周期"
slow.not-passed:
  en: "Advice on speed follows once the values are checked and the run passes."
  zh: "数值经过校验且运行通过后，才会给出性能建议。"
