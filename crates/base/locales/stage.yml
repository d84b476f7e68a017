_version: 2

stage.generate:
  en: "Generating inputs"
  zh: "正在生成输入"
stage.execute:
  en: "Running the kernel"
  zh: "正在运行核函数"
stage.time:
  en: "Timing the pipes"
  zh: "正在计算流水耗时"
stage.compare:
  en: "Comparing with the reference"
  zh: "正在与参考值比对"
stage.explain:
  en: "Tracing doubtful data to the outputs"
  zh: "正在追查可疑数据是否影响输出"
