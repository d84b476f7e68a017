_version: 2

list.empty:
  en: "The list has no case. Write one on each line, such as f16 [8, 2048]."
  zh: "列表中没有用例。请每行写一个，例如 f16 [8, 2048]。"
list.json:
  en: "The list is plain text, not JSON. Write one case on each line, such as f16 [8, 2048]."
  zh: "用例列表是纯文本，不是 JSON。请每行写一个用例，例如 f16 [8, 2048]。"
list.too-long:
  en: "A list has at most %{limit} of text."
  zh: "用例列表的文本最多 %{limit}。"
list.too-many:
  en: "A list has at most %{limit} cases, and as many settings for all of them."
  zh: "一个列表最多 %{limit} 个用例，公共设置的数量上限相同。"
list.unclosed:
  en: "A bracket or a quote has no partner."
  zh: "括号或引号没有配对。"
list.two-shapes:
  en: "There are two shapes. Name a tensor, as in y=[8], write axes as axes=0, or begin a new line."
  zh: "出现了两个形状。请指明张量（如 y=[8]），把轴写成 axes=0，或另起一行。"
list.two-dtypes:
  en: "There are two dtypes. Name a tensor, as in y=f32, or begin a new line."
  zh: "出现了两个数据类型。请指明张量（如 y=f32），或另起一行。"
list.only-label:
  en: "This says nothing of a case. Write it on the same line, as in Case1: f16 [8, 2048]."
  zh: "这里没有描述用例。请写在同一行，例如 Case1: f16 [8, 2048]。"
list.option:
  en: "%{text} is not an option that describes a case."
  zh: "%{text} 不是描述用例的选项。"
list.assignment:
  en: "--%{option} takes NAME=VALUE."
  zh: "--%{option} 的格式是 NAME=VALUE。"
list.no-value:
  en: "%{name} has no value."
  zh: "%{name} 缺少取值。"
