_version: 2

gm.before:
  en: "The access starts %{distance} %{distance|byte|bytes} before %{tensor}."
  zh: "访问的起始地址位于 %{tensor} 之前 %{distance} 字节处。"
gm.no-tensor:
  en: "This GM address is in no tensor."
  zh: "这个 GM 地址不属于任何张量。"
gm.slack:
  en: "The access ends %{excess} %{excess|byte|bytes} past %{tensor} (%{size} %{size|byte|bytes}), in the slack of its allocation."
  zh: "访问越过 %{tensor}（%{size} 字节）末尾 %{excess} 字节，落在内存分配的余量内。"
gm.out-of-bounds:
  en: "The access ends %{excess} %{excess|byte|bytes} past %{tensor}, which has %{size} %{size|byte|bytes}."
  zh: "访问越过 %{tensor}（%{size} 字节）末尾 %{excess} 字节。"
gm.rounded-up:
  en: "The load ends %{excess} %{excess|byte|bytes} past %{tensor} (%{size} %{size|byte|bytes}), and past its allocation too."
  zh: "这次搬入超出 %{tensor}（%{size} 字节）末尾 %{excess} 字节，也超出了为它分配的内存。"
gm.misaligned:
  en: "%{call} needs a GM address that is a multiple of the element size, %{size}."
  zh: "%{call} 要求 GM 地址按元素大小（%{size} 字节）对齐。"
