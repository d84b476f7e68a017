_version: 2

gallery.title:
  en: "Pitfalls"
  zh: "常见错误"
gallery.lead:
  en: "Mistakes that Ascend C kernels often have. Each opens as a small kernel that runs, with its mend beside it. Your drafts stay as they are."
  zh: "Ascend C 核函数中常见的错误。每一项都是可以直接运行的小例子，并附有修正写法。打开它们不会改动你的草稿。"
gallery.loading:
  en: "Loading…"
  zh: "正在加载…"
gallery.failed:
  en: "The manual did not load. Check the connection, or reload the page if ascope was just updated."
  zh: "手册加载失败。请检查网络连接；如果 ascope 刚更新过，请刷新页面。"
gallery.invitation:
  en: "Or see how kernels go wrong"
  zh: "或者看看核函数容易错在哪里"
gallery.browse:
  en: "Browse the pitfalls"
  zh: "浏览常见错误"
gallery.pitfall:
  en: "Pitfall"
  zh: "常见错误"
gallery.version:
  en: "Version to run"
  zh: "要运行的版本"
gallery.mistake:
  en: "Mistake"
  zh: "错误写法"
gallery.mended:
  en: "Mended"
  zh: "修正写法"

manual.open:
  en: "What this code means"
  zh: "查看该诊断码的说明"
manual.all:
  en: "Every diagnostic code"
  zh: "全部诊断码"
manual.pitfalls:
  en: "See it happen"
  zh: "运行示例"
manual.to-gallery:
  en: "All pitfalls and codes"
  zh: "全部常见错误与诊断码"

fidelity.title:
  en: "The model against real devices"
  zh: "模型与真机实测的对比"
fidelity.open:
  en: "How close?"
  zh: "误差有多大？"
