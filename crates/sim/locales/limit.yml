_version: 2

limit.gather-mask:
  en: "ascope runs a GatherMask over at most %{limit} times 256 bytes. Check its mask and repeatTimes."
  zh: "ascope 单次 GatherMask 最多处理 %{limit} 个 256 字节。请检查 mask 和 repeatTimes。"
limit.records:
  en: "The kernel needs more than %{limit} timing records, about one for each instruction. Use a smaller shape, larger tiles or a faster variant."
  zh: "核函数需要的计时记录超过 %{limit} 条（约每条指令一条）。请缩小形状、增大分块或选用更快的实现。"
limit.records-in-source:
  en: "The kernel was still running here after %{limit} timing records, about one for each instruction. Look for a loop that never ends. If it does end, use a smaller shape or larger tiles."
  zh: "核函数运行到这里时已用完 %{limit} 条计时记录（约每条指令一条），仍未结束。请检查是否有死循环；如果循环确实会结束，请缩小形状或增大分块。"
limit.sharing:
  en: "The kernel touches more than %{limit} separate stretches of GM. The checker forgot the earlier ones here, so it may miss a clash between those and later ones."
  zh: "核函数访问的 GM 不连续片段超过 %{limit} 个。检查器在此处丢弃了先前的记录，可能漏报它们与后续访问之间的冲突。"
