summary:
  en: What the pipes of a core do, and how queues and more cores keep them busy.
  zh: 一个核里的各条流水做什么，队列和多核又如何让它们忙起来。
cases:
  single:
    files: [add.cpp]
    fields: &add { dtype: f16, shape: "65536", in.z: blank, expect.z: x + y, set.blocks: 1 }
  double:
    files: [add.cpp]
    changes: &double { BUFFERS = 1: BUFFERS = 2 }
    fields: *add
    panes: code,verdict,timeline
    edit: code
  spread:
    files: [add.cpp]
    changes: *double
    fields: { <<: *add, set.blocks: 4 }
    edit: blocks
  task:
    files: [add.cpp]
    fields: *add
    panes: code,verdict,timeline
    edit: code
claims:
  - double.cycles < single.cycles
  - single.pipes.aiv.vector < single.pipes.aiv.mte2
  - spread.cycles < double.cycles
  - double.cycles / spread.cycles < 4
goals:
  - when: yours.status == 'pass'
    en: Every value matches, with no error.
    zh: 所有数值一致，且没有错误。
  - when: yours.cycles <= task.cycles * 0.7
    en: It takes at most 70% of the cycles that it began with.
    zh: 周期数不超过初始版本的 70%。
comments:
  "z = x + y, for 65,536 halves.": "z = x + y，共 65536 个 half。"
  "CopyIn": "CopyIn：搬入"
  "Compute": "Compute：计算"
  "CopyOut": "CopyOut：搬出"
  "The cores take the tiles in turn.": "各个核轮流领取分块。"
