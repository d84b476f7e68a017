summary:
  en: Several instructions sum a row. The best depends on its type and its length.
  zh: 能对一行求和的指令有好几种，哪个最好取决于数据类型和长度。
cases:
  repeats:
    files: &files [rows.cpp, strategies.h]
    fields: &floats
      defines: STRATEGY=RepeatChain
      dtype.x: f32
      dtype.y: f32
      shape.x: 16,8192
      in.x: 0..1
      in.y: blank
      expect.y: sum(x, axis=1)
      set.columns: 8192
      set.blocks: 1
  blocks:
    files: *files
    changes: { STRATEGY OneCall: STRATEGY BlockChain }
    fields: { <<: *floats, defines: "" }
    panes: code,verdict,timeline
  halves:
    files: *files
    fields:
      &halves { <<: *floats, dtype.x: f16, dtype.y: f16, shape.x: "16,2048", set.columns: 2048 }
  mixed:
    files: *files
    fields:
      <<: *halves
      defines: STRATEGY=Mixed
      over: STRATEGY=OneCall,RepeatChain,BlockChain,Mixed,BinaryFold
    panes: sweep
  task:
    files: *files
    changes: { "OP = ReduceType::SUM": "OP = ReduceType::MAX" }
    fields:
      <<: *halves
      defines: ""
      shape.x: 16,16384
      in.x: normal
      expect.y: max(x, axis=1)
      set.columns: 16384
    panes: code,verdict,timeline
    edit: code
claims:
  - repeats.status == 'pass'
  - blocks.status == 'pass'
  - mixed.status == 'pass'
  - blocks.pipes.aiv.vector * 2 < repeats.pipes.aiv.vector
  - blocks.pipes.aiv.vector < blocks.pipes.aiv.mte2
  - mixed.pipes.aiv.vector < halves.pipes.aiv.vector
goals:
  - when: yours.status == 'pass'
    en: Every value matches, with no error.
    zh: 所有数值一致，且没有错误。
  - when: yours.pipes.aiv.vector <= task.pipes.aiv.vector / 2
    en: The vector pipe works at most half as long as at first.
    zh: Vector 流水的耗时不超过初始版本的一半。
comments:
  "Reduces each of 16 rows to one value, by one of the functions in strategies.h.": "用 strategies.h 中的一个函数，把 16 行各归约为一个值。"
  "Each result gets a block of its own, as ReduceDataBlock needs an aligned destination.": "ReduceDataBlock 的目的地址必须对齐，所以每个结果独占一个 DataBlock。"
  "Ways to take the n elements of x down to one, in y. Each may overwrite x and `spare`.": "把 x 的 n 个元素归约为一个值并写入 y 的几种策略，都可能改写 x 和 spare。"
  "n is a power of two, and at most 128 repeats.": "n 是 2 的幂，且不超过 128 次迭代的数据量。"
  "Leaves one value for each group of elements: a block, or else a repeat.": "每组元素得到一个值，一组是一个 DataBlock 或一个 repeat。"
  "Combines the two halves of the row, until eight repeats are left.": "反复合并一行的前后两半，直到只剩 8 个 repeat。"
