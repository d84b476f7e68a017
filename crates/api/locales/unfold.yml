_version: 2

unfold.partial-block:
  en: "ascope does not simulate LoadData with %{channels} %{channels|channel|channels}, which is no multiple of %{depth}."
  zh: "ascope 不模拟通道数为 %{channels} 的 LoadData：通道数不是 %{depth} 的整数倍。"
unfold.start:
  en: "LoadData starts at mStartPt %{m} and kStartPt %{k}, but the feature map unfolds to %{rows} × %{columns}. The start has to lie within that, and kStartPt at a multiple of %{depth}."
  zh: "LoadData 的起点为 mStartPt %{m}、kStartPt %{k}，而 Feature Map 展开后为 %{rows} × %{columns}。起点必须位于矩阵之内，且 kStartPt 须为 %{depth} 的整数倍。"
