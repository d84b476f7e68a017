_version: 2

pattern.all:
  en: "Every element is wrong."
  zh: "所有元素都不一致。"
pattern.nearly-all:
  en: "Nearly every element is wrong: %{wrong} of %{size}."
  zh: "几乎所有元素都不一致：%{size} 个中有 %{wrong} 个。"
pattern.first-one:
  en: "Only the first element is wrong."
  zh: "只有第一个元素不一致。"
pattern.last-one:
  en: "Only the last element is wrong."
  zh: "只有最后一个元素不一致。"
pattern.first:
  en: "Wrong only in the first %{count|element|%{count} elements}: %{wrong} of those %{size}."
  zh: "错误只出现在开头的 %{count} 个元素：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.last:
  en: "Wrong only in the last %{count|element|%{count} elements}, from %{first} on: %{wrong} of those %{size}."
  zh: "错误只出现在末尾的 %{count} 个元素（从 %{first} 起）：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.from:
  en: "Wrong only from %{first} on: %{wrong} of those %{size}."
  zh: "错误只出现在 %{first} 及其之后：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.between:
  en: "Wrong only from %{first} to %{last}: %{wrong} of those %{size}."
  zh: "错误只出现在 %{first} 到 %{last} 之间：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.row:
  en: "Wrong only in row %{rows}: %{wrong} of those %{size}."
  zh: "错误只出现在第 %{rows} 行：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.rows:
  en: "Wrong only in rows %{rows}: %{wrong} of those %{size}."
  zh: "错误只出现在第 %{rows} 行：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.column:
  en: "Wrong only in column %{columns}: %{wrong} of those %{size}."
  zh: "错误只出现在第 %{columns} 列：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.columns:
  en: "Wrong only in columns %{columns}: %{wrong} of those %{size}."
  zh: "错误只出现在第 %{columns} 列：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.crossing:
  en: "Wrong only where rows %{rows} meet columns %{columns}: %{wrong} of those %{size}."
  zh: "错误只出现在第 %{rows} 行与第 %{columns} 列的相交处：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.row-start-one:
  en: "Wrong only in the first element of each row: %{wrong} of those %{size}."
  zh: "错误只出现在每行的第一个元素：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.row-start:
  en: "Wrong only in the first %{count|element|%{count} elements} of each row: %{wrong} of those %{size}."
  zh: "错误只出现在每行开头的 %{count} 个元素：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.row-end-one:
  en: "Wrong only in the last element of each row: %{wrong} of those %{size}."
  zh: "错误只出现在每行的最后一个元素：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.row-end:
  en: "Wrong only in the last %{count|element|%{count} elements} of each row: %{wrong} of those %{size}."
  zh: "错误只出现在每行末尾的 %{count} 个元素：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.period-start-one:
  en: "Wrong only in the first element of every %{period}: %{wrong} of those %{size}."
  zh: "错误只出现在每 %{period} 个元素的第一个：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.period-start:
  en: "Wrong only in the first %{count|element|%{count} elements} of every %{period}: %{wrong} of those %{size}."
  zh: "错误只出现在每 %{period} 个元素的前 %{count} 个：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.period-end-one:
  en: "Wrong only in the last element of every %{period}: %{wrong} of those %{size}."
  zh: "错误只出现在每 %{period} 个元素的最后一个：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.period-end:
  en: "Wrong only in the last %{count|element|%{count} elements} of every %{period}: %{wrong} of those %{size}."
  zh: "错误只出现在每 %{period} 个元素的最后 %{count} 个：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.period-one:
  en: "Wrong only in one element of every %{period}, at offset %{offset}: %{wrong} of those %{size}."
  zh: "错误只出现在每 %{period} 个元素中偏移为 %{offset} 的那一个：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.period:
  en: "Wrong only in %{count} %{count|element|elements} of every %{period}, from offset %{offset}: %{wrong} of those %{size}."
  zh: "错误只出现在每 %{period} 个元素中从偏移 %{offset} 起的 %{count} 个：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.zero:
  en: "The wrong values are all zero."
  zh: "错误的值全为 0。"
pattern.same:
  en: "The wrong values are all %{value}."
  zh: "错误的值全为 %{value}。"
pattern.nan:
  en: "The wrong values are all NaN."
  zh: "错误的值全为 NaN。"
pattern.infinite:
  en: "The wrong values are all infinite."
  zh: "错误的值全为无穷大。"
pattern.not-finite:
  en: "The wrong values are all inf or NaN."
  zh: "错误的值全为 inf 或 NaN。"
pattern.factor:
  en: "Each wrong value is about %{value} times its reference."
  zh: "每个错误的值都约为参考值的 %{value} 倍。"
pattern.offset:
  en: "Each wrong value is the reference plus about %{value}."
  zh: "每个错误的值都约等于参考值加上 %{value}。"
pattern.later-one:
  en: "For %{found} of the %{wrong} wrong elements, the right value is one element later in the output."
  zh: "%{wrong} 个不一致的元素中，有 %{found} 个的正确值在输出中向后错开了 1 个元素。"
pattern.later:
  en: "For %{found} of the %{wrong} wrong elements, the right value is %{count} elements later in the output."
  zh: "%{wrong} 个不一致的元素中，有 %{found} 个的正确值在输出中向后错开了 %{count} 个元素。"
pattern.earlier-one:
  en: "For %{found} of the %{wrong} wrong elements, the right value is one element earlier in the output."
  zh: "%{wrong} 个不一致的元素中，有 %{found} 个的正确值在输出中向前错开了 1 个元素。"
pattern.earlier:
  en: "For %{found} of the %{wrong} wrong elements, the right value is %{count} elements earlier in the output."
  zh: "%{wrong} 个不一致的元素中，有 %{found} 个的正确值在输出中向前错开了 %{count} 个元素。"
pattern.near:
  en: "The errors are at most %{times} times the tolerance."
  zh: "误差最多为容差的 %{times} 倍。"
pattern.near-scattered:
  en: "The mismatches are scattered, and at most %{times} times the tolerance. That points to rounding rather than to addressing."
  zh: "不一致的元素分布零散，误差最多为容差的 %{times} 倍，更像是舍入误差而非寻址错误。"
pattern.unwritten:
  en: "No instruction wrote any of the wrong elements."
  zh: "不一致的元素都没有被任何指令写入过。"
pattern.partly-unwritten:
  en: "No instruction wrote %{count} of the %{wrong} wrong elements."
  zh: "%{wrong} 个不一致的元素中，有 %{count} 个没有被任何指令写入过。"
pattern.borders:
  en: "Wrong only at core borders, where one core's part of the output ends and the next begins: %{wrong} of those %{size}."
  zh: "错误只出现在核间边界，即相邻两个核所写数据的交界处：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.block:
  en: "Wrong only in what block %{blocks} wrote, on %{cores}: %{wrong} of those %{size}."
  zh: "错误只出现在 Block %{blocks}（%{cores}）写入的部分：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.blocks:
  en: "Wrong only in what blocks %{blocks} wrote, on %{cores}: %{wrong} of those %{size}."
  zh: "错误只出现在 Block %{blocks}（%{cores}）写入的部分：这 %{size} 个元素中有 %{wrong} 个不一致。"
pattern.store:
  en: "Wrong only in what the store at %{location} wrote: %{wrong} of those %{size}."
  zh: "错误只出现在 %{location} 处的指令写入的部分：这 %{size} 个元素中有 %{wrong} 个不一致。"
