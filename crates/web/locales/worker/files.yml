_version: 2

input.file-unreadable:
  en: "%{file} could not be read (%{cause}). If it has moved or changed, choose it again."
  zh: "无法读取 %{file}（%{cause}）。如果文件已被移动或修改，请重新选择。"
export.no-timing:
  en: "The kernel did not run to its end, so it has no timeline."
  zh: "核函数未运行完毕，没有时间线可导出。"
export.no-values:
  en: "The run holds no values of %{name}."
  zh: "本次运行没有 %{name} 的数值。"
export.long-trace:
  en: "The run has %{count} instructions, and the page writes a trace of at most %{limit}. Use a smaller shape. The ascope command has no such limit."
  zh: "本次运行有 %{count} 条指令，页面最多导出 %{limit} 条。请缩小形状。ascope 命令没有这一限制。"
export.failed:
  en: "The file could not be written (%{cause})."
  zh: "文件写入失败（%{cause}）。"
input.file-changed:
  en: "%{file} has changed since it was chosen. Choose it again."
  zh: "%{file} 在选择之后已被修改，请重新选择。"
