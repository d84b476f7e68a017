summary:
  en: One operator in three versions, and how to tell when there is nothing left to gain.
  zh: 同一个算子的三个版本，以及如何判断已经没有优化余地。
cases:
  scalar:
    files: [scalar.cpp]
    fields: &rows
      device: 200i
      dtype: f32
      shape.x: 8,16384
      in.y: blank
      expect.y: logsumexp(x, axis=1)
      set.rows: 8
      set.columns: 16384
      set.blocks: 1
    panes: code,verdict,timeline
  vector:
    files: [two_reads.cpp, lanes.h]
    fields: *rows
    panes: code,verdict,timeline
    edit: in.x
  tuned:
    files: [one_read.cpp, lanes.h]
    fields: *rows
    panes: code,verdict,timeline
  task:
    files: [one_read.cpp, lanes.h]
    changes: { TILE = 4096: TILE = 1024, BUFFERS = 2: BUFFERS = 1 }
    fields: { <<: *rows, device: a2, shape.x: "384,16384", set.rows: 384, set.blocks: 48 }
    panes: code,verdict,timeline
    edit: code
claims:
  - 10000 < scalar.time_us
  - vector.cycles * 50 < scalar.cycles
  - tuned.cycles < vector.cycles
  - scalar.status == 'pass'
  - vector.status == 'pass'
  - tuned.status == 'pass'
  - 0.9 < tuned.roofs.memory
goals:
  - when: 0.8 <= yours.roofs.memory
    en: The run reaches 80% of the memory roof.
    zh: 带宽上限达成率不低于 80%。
comments:
  "y = ln(sum(exp(x))) for each row, one element at a time.": "对每一行计算 y = ln(sum(exp(x)))，一次一个元素。"
  "The scalar unit has no exp.": "Scalar 单元没有 exp 指令。"
  "Reads each row twice: for its maximum, and then for its sum.": "每行读两遍：先求最大值，再求和。"
  "A row is reduced in 64 lanes, each with a maximum and a sum of its own. They merge at its end.": "一行分 64 个通道归约，每个通道有自己的最大值与累加和，到行尾再合并。"
  "With a repeat stride of 0, every repeat meets the same 64 lanes.": "repeat 步长为 0 时，每次迭代用的都是同样的 64 个通道。"
  "sum *= exp(before - max), where the maxima were `before` and have risen.": "最大值从 before 抬高之后，sum *= exp(before - max)。"
  "Every lane takes the row's maximum, after which the sums can be added.": "所有通道都改用整行的最大值，之后各通道的和才能相加。"
  "Reads each row once, and rescales the sum whenever the maximum rises.": "每行只读一遍，最大值抬高时相应缩小累加和。"
  "It has to divide the length of a row.": "必须能整除行的长度。"
