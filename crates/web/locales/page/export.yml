_version: 2

export.button:
  en: "Export"
  zh: "导出"
export.trace:
  en: "Trace"
  zh: "指令流水图"
export.trace-about:
  en: "For Perfetto, laid out as msprof writes it"
  zh: "格式与 msprof 仿真一致，可用 Perfetto 打开"
export.pipes:
  en: "Pipe utilization"
  zh: "流水占比"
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
export.title:
  en: "Export this case"
  zh: "导出此用例"
export.pipes-about:
  en: "A row for each core, with the column names of msprof. Like its ratios, these leave out the launch, so they are higher than the page's"
  zh: "每个核一行，列名与 msprof 一致。其中的占比同样不含启动开销，因此高于页面上的数值"
export.not-run:
  en: "Run the case to export its trace, tensors and charts."
  zh: "运行该用例后，即可导出流水图、张量和图表。"
export.project-about:
  en: "The code, the form and the tensors' files. It opens here and with ascope run"
  zh: "包含代码、表单和张量文件，可在本页或用 ascope run 打开"
