_version: 2

list.after-link:
  en: "A link has its own shape and dtype. Put others on a line of their own."
  zh: "链接自带形状和数据类型。其他形状或类型请另起一行。"
list.word:
  en: "%{text?“%{text}” is not a dtype, a shape, a kind of data or NAME=VALUE. |}Put quotes around a value with spaces, and # before a comment."
  zh: "%{text?“%{text}”不是数据类型、形状、数据分布或 NAME=VALUE。|}含空格的值请加引号，注释请以 # 开头。"
list.name:
  en: "%{name?There is nothing named “%{name}” to set|A name is missing before =}. There is: %{choices}."
  zh: "%{name?没有名为“%{name}”的设置项|等号前缺少名称}。可用的有：%{choices}。"
list.no-axes:
  en: "This operator has no attribute or input for axes."
  zh: "该算子没有表示轴的属性或输入。"
list.other-subject:
  en: "This line is for %{text}, which is not what is being judged."
  zh: "这一行针对的是 %{text}，不是当前判题的对象。"
list.other-dtype:
  en: "The source takes %{name} as %{found}, so it cannot be %{asked}."
  zh: "源码把 %{name} 当作 %{found} 使用，不能改为 %{asked}。"
list.other-shape:
  en: "The program reads %{name} as %{found}, so it cannot be %{asked}."
  zh: "程序按 %{found} 读取 %{name}，不能改为 %{asked}。"
list.uneven:
  en: "%{name} is each block's share, and %{elements} %{elements|element does|elements do} not divide among %{blocks} blocks. Give %{name} on this line."
  zh: "%{name} 是每个核的元素数，而 %{elements} 个元素无法被 %{blocks} 个核均分。请在这一行给出 %{name}。"
list.no-files:
  en: "%{browser?A list on the page cannot|Only a list that is given with --cases can} name a file, such as %{path}."
  zh: "%{browser?页面上的列表不能|只有通过 --cases 给出的列表才能}引用文件（如 %{path}）。"
search.sizes:
  en: "“%{text}” is not the sizes of a dimension. Write a size, any, a range such as 1..4096, or a range with a step such as 32..4096:32. Put commas between the dimensions."
  zh: "“%{text}”不是一个维度的取值。请写一个大小、any、范围（如 1..4096）或带步长的范围（如 32..4096:32），各维度之间用逗号分隔。"
search.sizes-rank:
  en: "The sizes are for %{count} dimensions, and a shape has at most %{max}."
  zh: "给出了 %{count} 个维度的取值，而形状最多只有 %{max} 维。"
search.other-rank:
  en: "The case's shape is %{shape}, and the search cannot change its number of dimensions to %{count}. Give one entry for each dimension, or start from another shape."
  zh: "用例的形状是 %{shape}，搜索无法把它改成 %{count} 维。请为每个维度各给出一项，或换一个起始形状。"
search.shape-is-fixed:
  en: "The search cannot change this case's shape, and %{shape} is not among the sizes that it is held to."
  zh: "搜索无法改变该用例的形状，而 %{shape} 不在给定的取值之内。"
search.mismatch:
  en: "Wrong elements of %{name}: %{count} of %{elements}. %{element} is %{got}, and should be %{expected}."
  zh: "%{name} 的 %{elements} 个元素中有 %{count} 个错误。%{element} 为 %{got}，应为 %{expected}。"
