summary:
  en: What the pipes of a core do, and how queues and more cores keep them busy.
  zh: 一个核里的各条流水做什么，队列和多核又如何让它们忙起来。
cases:
  single:
    fields: { operator: add, variant: single-buffer, shape: "65536", dtype: f16, cores: 1 }
  double:
    fields: { operator: add, variant: tuned, shape: "65536", dtype: f16, cores: 1 }
    edit: buffers,tile
  spread:
    fields: { operator: add, variant: tuned, shape: "65536", dtype: f16, cores: 4 }
    edit: cores,shape
  task:
    file: add.cpp
    fields: { dtype: f16, shape: "65536", in.z: blank, expect.z: x + y, set.blocks: 1 }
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
