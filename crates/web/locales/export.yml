_version: 2

export.button:
  en: "Export"
  zh: "导出"
export.title:
  en: "Export this run"
  zh: "导出本次运行"
export.trace:
  en: "Trace"
  zh: "指令流水图"
export.trace-about:
  en: "For Perfetto, laid out as msprof writes it"
  zh: "格式与 msprof 仿真一致，可用 Perfetto 打开"
export.pipes:
  en: "Pipe utilization"
  zh: "流水占比"
export.pipes-about:
  en: "A row for each core, with the column names of msprof"
  zh: "每个核一行，列名与 msprof 一致"
export.tensors:
  en: "Tensors"
  zh: "张量"
export.input:
  en: "Input"
  zh: "输入"
export.output:
  en: "Output, %{spec}"
  zh: "输出，%{spec}"
export.charts:
  en: "Charts in this tab"
  zh: "当前标签页的图表"
export.no-charts:
  en: "This tab has no chart."
  zh: "当前标签页没有图表。"
export.source:
  en: "Source"
  zh: "源码"
export.project:
  en: "Project archive"
  zh: "工程压缩包"
export.example-about:
  en: "The Ascend C version of this operator"
  zh: "该算子的 Ascend C 版本"

export.no-timing:
  en: "The kernel did not run to its end, so it has no timeline."
  zh: "核函数未运行完毕，没有时间线可导出。"
export.no-values:
  en: "The run holds no values of %{name}."
  zh: "本次运行没有 %{name} 的数值。"
export.long-trace:
  en: "The run has %{count} instructions, and the page writes a trace of at most %{limit}. Use a smaller shape, or ascope run --trace."
  zh: "本次运行有 %{count} 条指令，页面最多导出 %{limit} 条。请缩小形状，或使用 ascope run --trace。"
export.failed:
  en: "The file could not be written (%{cause})."
  zh: "文件写入失败（%{cause}）。"
