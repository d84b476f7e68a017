_version: 2

budget.exceeded:
  en: "The buffers take %{total} bytes of %{memory}, which has %{room} for them: %{buffers}."
  zh: "各缓冲区共需 %{total} 字节，而 %{memory} 只有 %{room} 字节可用：%{buffers}。"
budget.tile:
  en: "They fit if the tile shrinks until the largest has %{bytes} bytes (%{halves} halves or %{floats} floats) instead of %{largest}."
  zh: "把分块缩小到最大的缓冲区为 %{bytes} 字节（%{halves} 个 half 或 %{floats} 个 float，现为 %{largest} 字节）即可放下。"
budget.fewer:
  en: "No tile is small enough: use fewer buffers."
  zh: "分块再小也放不下，请减少缓冲区个数。"
budget.idle:
  en: "It does no harm here, because nothing uses the part that does not fit."
  zh: "放不下的部分没有被使用，所以本次没有影响。"
