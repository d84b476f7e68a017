_version: 2

search.found:
  en: "It is try %{number} of the search. Runs spent on looking for a smaller one: %{runs}."
  zh: "这是第 %{number} 次尝试。另用 %{runs} 次运行寻找更小的用例。"
search.shrunk:
  en: "Try %{number}, %{first}, was the first to fail. Runs spent on shrinking it: %{runs}."
  zh: "第 %{number} 次尝试（%{first}）首先失败，随后用 %{runs} 次运行将其缩小。"
search.none-failed:
  en: "Nothing failed. Cases that ran with the right values and no error: %{cases}."
  zh: "未发现失败。%{cases} 个用例结果正确且没有错误。"
search.none-faulted:
  en: "No case had an error (%{cases} ran), but no values were compared. Give an output something to check against."
  zh: "运行的 %{cases} 个用例均没有错误，但未比对数值。请为输出指定参考值。"
search.none-ran:
  en: "None of the cases ran (%{cases} tried), so nothing is known of the kernel."
  zh: "尝试的 %{cases} 个用例均未能运行，无法对核函数下结论。"
search.covered:
  en: "Shapes: from %{least} to %{most}. Dimensions: %{ranks}. Types: %{dtypes}."
  zh: "形状：从 %{least} 到 %{most}。维数：%{ranks}。类型：%{dtypes}。"
search.covered-data:
  en: "Data, beside the case's own: %{data}."
  zh: "除用例自身的数据外还尝试了：%{data}。"
search.covered-axes:
  en: "Different choices of axes: %{count}."
  zh: "不同的轴组合：%{count} 种。"
search.refused:
  en: "Refused by the host code or the reference, which is no failure: %{count}. The first: %{first}"
  zh: "%{count} 个用例被 Host 侧代码或参考实现拒绝，不算失败。第一个：%{first}"
search.not-run:
  en: "Beyond what ascope runs in a search: %{count}. The first: %{first}"
  zh: "%{count} 个用例超出了 ascope 搜索时能运行的范围。第一个：%{first}"
search.fixed-values:
  en: "The shape stayed as it is, because the values of a tensor are given."
  zh: "形状保持不变，因为有张量的数值是给定的。"
search.fixed-indices:
  en: "The shape stayed as it is, because an input holds indices."
  zh: "形状保持不变，因为有输入存放的是索引。"
search.fixed-source:
  en: "The shape stayed as it is, because no argument tells the source its size."
  zh: "形状保持不变，因为没有参数把尺寸传给源码。"
