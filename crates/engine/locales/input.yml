_version: 2

input.literal-count:
  en: "%{name} is %{spec} and needs %{needed} values, but %{given} are given."
  zh: "%{name} 为 %{spec}，需要 %{needed} 个值，但给出了 %{given} 个。"
input.file-missing:
  en: "%{name} came from a file, which a link cannot hold. Choose the file again, or use generated data."
  zh: "%{name} 来自文件，而链接无法保存文件。请重新选择文件，或改用生成的数据。"
input.file-mismatch:
  en: "The file for %{name} holds %{found}, but the case needs %{spec}."
  zh: "%{name} 的文件内容为 %{found}，但用例需要 %{spec}。"
