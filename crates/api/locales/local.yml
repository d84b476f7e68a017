_version: 2

local.exhausted:
  en: "InitBuffer asks for %{asked} bytes, but only %{left} of %{memory}'s %{size} %{left|is|are} left. Use smaller tiles or fewer buffers."
  zh: "InitBuffer 申请 %{asked} 字节，但 %{memory}（共 %{size} 字节）只剩 %{left} 字节。请减小分块或减少缓冲区个数。"
