_version: 2

copy.strides:
  en: "The copy has %{count} %{count|burst|bursts} of %{length} %{length|byte|bytes}, which start %{gm} bytes apart in GM and %{local} in %{memory}."
  zh: "本次搬运有 %{count} 段，每段 %{length} 字节，段起点在 GM 中相隔 %{gm} 字节，在 %{memory} 中相隔 %{local} 字节。"
copy.pad-units:
  en: "A stride is the gap between bursts. In DataCopyPad it counts bytes on the GM side and 32-byte blocks on the UB side, and blockLen counts bytes."
  zh: "Stride 是相邻两段之间的间隔。DataCopyPad 的 Stride 在 GM 侧以字节为单位，在 UB 侧以 32 字节的 DataBlock 为单位；blockLen 以字节为单位。"
copy.block-units:
  en: "A stride is the gap between bursts. In DataCopy, both strides and blockLen count 32-byte blocks."
  zh: "Stride 是相邻两段之间的间隔。DataCopy 的两个 Stride 和 blockLen 都以 32 字节的 DataBlock 为单位。"
