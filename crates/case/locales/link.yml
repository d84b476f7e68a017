_version: 2

link.holds-no-file:
  en: "A link cannot hold an uploaded file. Use generated data, or send the file along with the settings."
  zh: "链接无法保存上传的文件。请改用生成的数据，或将文件连同设置一起发送。"
link.no-case:
  en: "This link holds no case: the part after # should start with v=1."
  zh: "该链接不包含用例：# 之后的部分应以 v=1 开头。"
link.newer:
  en: "This link is of format version %{version}, from a newer ascope. Update to open it."
  zh: "该链接的格式版本为 %{version}，来自更新的 ascope，请更新后再打开。"
link.source-partial:
  en: "This link is cut off or damaged in the middle of its source. What came before that place is kept. Ask the sender for the link again, or for the files."
  zh: "该链接的源码部分被截断或已损坏，仅保留了损坏处之前的内容。请向分享者重新索取链接或源文件。"
link.cut-off:
  en: "This link is cut off. Defaults stand in for what is missing, so the numbers may differ from the sender's."
  zh: "该链接不完整。缺失部分已使用默认值，结果可能与分享者不同。"
link.source-damaged:
  en: "The source in this link is cut off or damaged. Ask for the whole link: chat programs often shorten long ones."
  zh: "链接中的源码不完整或已损坏。请索取完整链接：聊天软件常会截断长链接。"
