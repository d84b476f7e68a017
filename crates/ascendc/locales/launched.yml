_version: 2

launched.kernel:
  en: "%{name}. Blocks: %{blocks}"
  zh: "%{name}。核数：%{blocks}"
launched.tiling:
  en: "%{name}, as TilingFunc set it up. Blocks: %{blocks}. Tiling key: %{key}. Workspace: %{workspace} bytes"
  zh: "%{name}，按 TilingFunc 的结果启动。核数：%{blocks}。TilingKey：%{key}。workspace：%{workspace} 字节"
