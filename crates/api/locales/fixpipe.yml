_version: 2

fixpipe.quant:
  en: "Fixpipe needs quantPre %{needed} to write %{dtype}, but is given %{given}."
  zh: "Fixpipe 输出 %{dtype} 时 quantPre 应为 %{needed}，但传入了 %{given}。"
fixpipe.no-stride:
  en: "Fixpipe's dstStride cannot be 0. For row-major output it is the elements in a row of the destination."
  zh: "Fixpipe 的 dstStride 不能为 0。ND 输出时，它是目的矩阵每行的元素个数。"
fixpipe.nz-columns:
  en: "For NZ output, Fixpipe's nSize must be a multiple of 16."
  zh: "NZ 输出时，Fixpipe 的 nSize 必须是 16 的倍数。"
fixpipe.nz-address:
  en: "For NZ output, Fixpipe needs a GM address that is a multiple of 32 bytes."
  zh: "NZ 输出时，Fixpipe 要求 GM 地址按 32 字节对齐。"
