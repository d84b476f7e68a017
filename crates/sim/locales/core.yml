_version: 2

core.needs-vector:
  en: "%{call} needs a vector core, but this is a cube core, which has no UB. In a mixed kernel, guard it with ASCEND_IS_AIV."
  zh: "%{call} 只能在 Vector 核上执行，而当前是没有 UB 的 Cube 核。在 Mix 核函数中请用 ASCEND_IS_AIV 隔离。"
core.needs-cube:
  en: "%{call} needs a cube core, but this is a vector core. Launch on cube cores, and in a mixed kernel guard it with ASCEND_IS_AIC."
  zh: "%{call} 只能在 Cube 核上执行，而当前是 Vector 核。请在 Cube 核上启动；在 Mix 核函数中请用 ASCEND_IS_AIC 隔离。"
core.cube-not-simulated:
  en: "ascope does not simulate the cube of %{device}, which %{call} needs. The kernel may well be right. Use the device a2."
  zh: "%{call} 需要 Cube 单元，而 ascope 尚未模拟 %{device} 的 Cube，这不代表核函数有错。请改用 a2 设备。"
