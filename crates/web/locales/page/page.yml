_version: 2

page.title:
  en: "ascope: a playground for Ascend C"
  zh: "ascope：Ascend C 算子演练场"
page.lessons:
  en: "Lessons"
  zh: "教程"
page.manual:
  en: "Manual"
  zh: "手册"
page.language-tag:
  en: "en"
  zh: "zh-CN"
page.other-language:
  en: "中文"
  zh: "English"
page.to-dark:
  en: "Switch to the dark theme"
  zh: "切换到深色主题"
page.to-light:
  en: "Switch to the light theme"
  zh: "切换到浅色主题"
page.loading:
  en: "Loading the simulator…"
  zh: "正在加载模拟器…"
page.retry:
  en: "Try again"
  zh: "重试"
page.close:
  en: "Close"
  zh: "关闭"
page.cancel:
  en: "Cancel"
  zh: "取消"
page.confirm:
  en: "OK"
  zh: "确定"
page.built-in:
  en: "Built-in operators"
  zh: "内置算子"
page.own-code:
  en: "Your Ascend C"
  zh: "我的代码"

failure.refused:
  en: "This case cannot run"
  zh: "该用例无法运行"
failure.unavailable:
  en: "The simulator did not load. Check the connection, or reload the page if ascope was just updated."
  zh: "模拟器加载失败。请检查网络连接；如果 ascope 刚更新过，请刷新页面。"
failure.crashed:
  en: "The simulator stopped unexpectedly, which is no fault of the kernel. It may have run out of memory: try a smaller shape or a timing-only run. (%{cause})"
  zh: "模拟器意外终止，这不是核函数的问题。可能是内存不足，请缩小形状或改用仅计时运行。（%{cause}）"
failure.no-picture:
  en: "The browser did not draw the picture. Wait until the chart is shown, and try again."
  zh: "浏览器未能生成图片。请等图表显示后重试。"
failure.no-editor:
  en: "The editor did not load. Check the connection, or reload the page if ascope was just updated."
  zh: "编辑器加载失败。请检查网络连接；如果 ascope 刚更新过，请刷新页面。"

run.start:
  en: "Run"
  zh: "运行"
run.stop:
  en: "Stop"
  zh: "停止"
run.progress:
  en: "Progress"
  zh: "进度"
run.starting:
  en: "Starting"
  zh: "正在启动"
run.current:
  en: "Results are up to date"
  zh: "结果已是最新"
run.outdated:
  en: "Changed since the last run"
  zh: "修改后尚未运行"
run.stopped:
  en: "Stopped"
  zh: "已停止"
run.failed:
  en: "The run failed"
  zh: "运行失败"
run.invalid:
  en: "Correct the marked fields"
  zh: "请先修正标出的字段"
run.blank:
  en: "There is no code yet"
  zh: "还没有代码"

share.button:
  en: "Share"
  zh: "分享"
share.title:
  en: "Share this case"
  zh: "分享此用例"
share.link:
  en: "Link"
  zh: "链接"
share.explained:
  en: "The link spells out the whole case, so whoever opens it gets the same numbers. Nothing is stored on a server."
  zh: "链接包含完整的用例，任何人打开都会得到相同的结果。服务器不保存任何内容。"
share.copied:
  en: "Copied to the clipboard."
  zh: "已复制到剪贴板。"
share.copy-by-hand:
  en: "The browser did not allow copying. Select the link and copy it."
  zh: "浏览器不允许自动复制，请选中链接后手动复制。"
share.invalid:
  en: "Correct the marked fields before you share the case."
  zh: "请先修正标出的字段，再分享用例。"

verdict.title:
  en: "Verdict"
  zh: "结论"
verdict.within:
  en: "Values match. The largest error is %{ulp} ulp"
  zh: "数值一致，最大误差 %{ulp} ulp"
verdict.within-absolute:
  en: "Values match. The largest absolute error is %{error}"
  zh: "数值一致，最大绝对误差 %{error}"
verdict.mismatches:
  en: "%{count} of %{elements} %{elements|value|values} %{count|is|are} outside the tolerance"
  zh: "%{elements} 个值中有 %{count} 个超出容差"
verdict.not-compared:
  en: "No values were compared"
  zh: "未比对数值"
verdict.too-large:
  en: "The case is too large for ascope to simulate"
  zh: "用例过大，ascope 无法模拟"
verdict.unfinished:
  en: "The kernel did not run to its end"
  zh: "核函数未运行完毕"
verdict.cycles:
  en: "Cycles"
  zh: "周期数"
verdict.time:
  en: "Time"
  zh: "耗时"
verdict.roof:
  en: "Of the memory roof"
  zh: "带宽上限达成率"
verdict.cores:
  en: "Cores"
  zh: "核数"
verdict.no-reference:
  en: "It ran to its end. To check its values, say in the form what each output should be"
  zh: "已运行完毕。在表单中为输出指定参考值，即可校验精度"
verdict.not-compiled:
  en: "The source did not compile"
  zh: "源码未通过编译"
verdict.change:
  en: "Change"
  zh: "较上次运行"
verdict.cycles-before:
  en: "The run before took %{cycles} %{cycles|cycle|cycles}."
  zh: "上一次运行用了 %{cycles} 个周期。"

diagnostics.title:
  en: "Diagnostics"
  zh: "诊断信息"
diagnostics.timing-only:
  en: "Switch to timing only"
  zh: "改为仅计时"
diagnostics.times:
  en: "%{count} times"
  zh: "共 %{count} 次"

console.title:
  en: "Console"
  zh: "控制台"
console.printed:
  en: "Printed text"
  zh: "打印输出"
console.empty:
  en: "Nothing was printed. printf, DumpTensor and std::cout write here."
  zh: "没有打印任何内容。printf、DumpTensor 和 std::cout 的输出会显示在这里。"
console.exit-code:
  en: "main returned %{code}."
  zh: "main 的返回值为 %{code}。"
verdict.self-passed:
  en: "Values match"
  zh: "数值一致"
verdict.self-failed:
  en: "The Console tab has what it printed"
  zh: "程序的输出见“控制台”标签页"

standing.running:
  en: "Running"
  zh: "运行中"
standing.not-run:
  en: "Not run"
  zh: "尚未运行"
standing.refused:
  en: "Cannot run"
  zh: "无法运行"
standing.not-opened:
  en: "Not opened"
  zh: "未能打开"
standing.earlier:
  en: "The results here are from before the last change"
  zh: "这里显示的是修改之前的结果"
run.not-opened:
  en: "Nothing was changed"
  zh: "未作任何更改"
verdict.compile-fault:
  en: "Fault"
  zh: "编译出错"
verdict.matches-by-luck:
  en: "The error below has to be mended, even though this run's values match"
  zh: "本次运行的数值虽然一致，但下面的错误仍须修复"
verdict.timing-only:
  en: "Timing only: no values were computed."
  zh: "仅计时：未计算数值。"
verdict.check:
  en: "Check the values"
  zh: "校验数值"
undo.button:
  en: "Undo"
  zh: "撤销"
undo.files-left:
  en: "This case does not use %{files}."
  zh: "当前用例未使用 %{files}。"
undo.list-left:
  en: "Your list of cases stayed with the case before."
  zh: "你的用例列表留在了上一个用例中。"
undo.default-list:
  en: "The default list took the place of yours."
  zh: "你的用例列表已替换为默认列表。"
undo.file-removed:
  en: "%{file} was removed."
  zh: "已移除 %{file}。"
undo.reset:
  en: "Your edits were dropped."
  zh: "已还原你的修改。"
