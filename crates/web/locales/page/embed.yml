_version: 2

embed.button:
  en: "Embed"
  zh: "嵌入"
embed.title:
  en: "Embed this case"
  zh: "嵌入此用例"
embed.kind:
  en: "As"
  zh: "形式"
embed.element:
  en: "Element"
  zh: "网页组件"
embed.card:
  en: "Picture"
  zh: "图片卡片"
embed.element-about:
  en: "One small script serves every case on the page. Each sizes itself, and loads when it is scrolled to."
  zh: "整个页面只需引入一个小脚本。每个用例自动调整高度，滚动到附近时才加载。"
embed.frame-about:
  en: "For pages that allow no script. Its height is fixed."
  zh: "适用于不允许脚本的页面，高度固定。"
embed.card-about:
  en: "For blogs that strip scripts and frames. Upload the picture, and put its address in the Markdown."
  zh: "适用于会过滤脚本和 iframe 的博客。上传图片后，把图片地址填入 Markdown。"
embed.panes:
  en: "Show"
  zh: "显示内容"
embed.editable:
  en: "Readers may change"
  zh: "允许读者修改"
embed.theme:
  en: "Theme"
  zh: "主题"
embed.lang:
  en: "Language"
  zh: "语言"
embed.auto:
  en: "Reader's"
  zh: "跟随读者"
embed.light:
  en: "Light"
  zh: "浅色"
embed.dark:
  en: "Dark"
  zh: "深色"
embed.preview:
  en: "Preview"
  zh: "预览"
embed.snippet:
  en: "Text to paste"
  zh: "待粘贴的代码"
embed.copy:
  en: "Copy the text"
  zh: "复制代码"
embed.copy-card:
  en: "Copy the picture"
  zh: "复制图片"
embed.save-card:
  en: "Save the picture"
  zh: "保存图片"
embed.not-copied:
  en: "The browser did not allow copying. Select the text, or save the picture."
  zh: "浏览器不允许自动复制，请手动选中代码，或保存图片。"
embed.open:
  en: "Open in playground"
  zh: "在演练场中打开"
embed.reset:
  en: "Reset"
  zh: "还原"
embed.unknown:
  en: "This embed names “%{name}”, which is not one of: %{choices}."
  zh: "此嵌入用例指定的“%{name}”不在可选范围内：%{choices}。"
embed.shape:
  en: "Shape"
  zh: "形状"
embed.dtype:
  en: "Type"
  zh: "数据类型"
embed.shape-of:
  en: "Shape of %{name}"
  zh: "%{name} 的形状"
embed.dtype-of:
  en: "Type of %{name}"
  zh: "%{name} 的数据类型"
embed.data-of:
  en: "Data of %{name}"
  zh: "%{name} 的数据"
embed.more:
  en: "More"
  zh: "更多"
