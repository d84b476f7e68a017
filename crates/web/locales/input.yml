_version: 2

input.file-unreadable:
  en: "%{file} could not be read (%{cause}). If it has moved or changed, choose it again."
  zh: "无法读取 %{file}（%{cause}）。如果文件已被移动或修改，请重新选择。"
