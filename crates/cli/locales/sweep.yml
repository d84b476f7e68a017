_version: 2

sweep.nothing-to-vary:
  en: "Say what to vary with --over NAME=V1,V2, or use --find-best-tiling. This case has: %{choices}."
  zh: "请用 --over NAME=V1,V2 指定扫描参数，或使用 --find-best-tiling。该用例可用的参数：%{choices}。"
sweep.quickest:
  en: "The quickest is %{settings}, at %{cycles} cycles."
  zh: "最快的是 %{settings}，用时 %{cycles} 个周期。"
sweep.none-sound:
  en: "No setting ran without an error."
  zh: "没有任何一组取值能正确运行。"
