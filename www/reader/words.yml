tag: { en: en, zh: zh-CN }
playground: { en: Playground, zh: 演练场 }
lessons: { en: Lessons, zh: 教程 }
manual: { en: Manual, zh: 手册 }
contents: { en: Contents, zh: 目录 }
language: { en: English, zh: 中文 }
theme: { en: Switch the theme, zh: 切换主题 }
introduction:
  en: Six short lessons on writing kernels in Ascend C. Each case in them runs in your browser, and you can change it. The numbers in the text come from those runs, so they are the estimates of ascope's timing model.
  zh: 六节简短的 Ascend C 算子开发教程。文中的每个用例都在你的浏览器里运行，可以随手修改。正文中的数字来自这些用例的运行结果，是 ascope 时序模型的估算值。
next: { en: Next, zh: 下一课 }
met: { en: Met, zh: 已达成 }
unmet: { en: Not met, zh: 未达成 }
solved: { en: Solved. Well done., zh: 练习完成，做得好！ }
unsolved:
  { en: Not yet. Each edit is checked as you make it., zh: 尚未完成。每次修改后都会自动检查。 }
checking: { en: Checking…, zh: 正在检查… }
done: { en: Solved, zh: 已完成 }
unsaved:
  en: The browser's storage is full or turned off, so your work lasts only as long as this tab. Open in playground gives a link that holds it.
  zh: 浏览器的存储空间已满或被禁用，你的修改只保留在当前标签页中。点击“在演练场中打开”，可以得到包含这些修改的链接。
dropped:
  en: Open what you had before the reset in the playground
  zh: 在演练场中打开还原前的内容
failed:
  en: The simulator did not load. Reload the page.
  zh: 模拟器加载失败，请刷新页面。
