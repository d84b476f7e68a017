_version: 2

compare.title:
  en: "Compare"
  zh: "对比"
compare.pin:
  en: "Pin this run"
  zh: "固定本次运行"
compare.unpin:
  en: "Remove the pin"
  zh: "取消固定"
compare.invitation:
  en: "Pin this run, then change anything: a knob, the shape, the device or the code. The two runs stand side by side here."
  zh: "先固定本次运行，再任意修改参数、形状、设备或代码，两次运行就会在这里并排显示。"
compare.running:
  en: "Running the pinned case…"
  zh: "正在运行固定的用例…"
compare.failed:
  en: "The pinned case cannot run. %{cause}"
  zh: "固定的用例无法运行。%{cause}"
compare.pinned:
  en: "Pinned"
  zh: "固定"
compare.current:
  en: "Current"
  zh: "当前"
compare.same:
  en: "The same time as the pinned run"
  zh: "与固定的运行耗时相同"
compare.faster:
  en: "%{times}× as fast as the pinned run"
  zh: "相对固定的运行，加速比 %{times}×"
compare.slower:
  en: "%{times}× as long as the pinned run"
  zh: "耗时为固定运行的 %{times} 倍"
compare.figure:
  en: "Run"
  zh: "运行"
compare.no-change:
  en: "The two cases are the same. Change something in the form or the code."
  zh: "两个用例完全相同，请修改表单或代码。"
compare.busy:
  en: "Busy time of a core"
  zh: "单核流水耗时"
compare.difference:
  en: "Difference"
  zh: "差值"
history.title:
  en: "History"
  zh: "历史"
history.about:
  en: "Each run of this visit. Pick one to go back to it"
  zh: "本次访问的每次运行，点击即可回到该用例"
history.run:
  en: "Run"
  zh: "运行序号"
history.edit:
  en: "Change"
  zh: "改动"
history.first:
  en: "The first case"
  zh: "初始用例"
compare.not-passed:
  en: "A speed-up is given only when both runs pass."
  zh: "两次运行都通过后才给出加速比。"
