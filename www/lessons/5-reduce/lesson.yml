summary:
  en: Several instructions sum a row. The best depends on its type and its length.
  zh: 能对一行求和的指令有好几种，哪个最好取决于数据类型和长度。
cases:
  repeats:
    fields:
      { variant: repeat-chain, operator: reduce, shape: "16,8192", axes: 1, dtype: f32, cores: 1 }
  blocks:
    fields:
      { variant: block-chain, operator: reduce, shape: "16,8192", axes: 1, dtype: f32, cores: 1 }
    edit: variant
  halves:
    fields:
      { variant: repeat-chain, operator: reduce, shape: "16,2048", axes: 1, dtype: f16, cores: 1 }
  mixed:
    fields:
      {
        variant: mixed,
        operator: reduce,
        shape: "16,2048",
        axes: 1,
        dtype: f16,
        cores: 1,
        over: variant,
      }
    panes: sweep
  task:
    fields:
      {
        operator: reduce,
        variant: one-call,
        set.op: max,
        shape: "16,16384",
        axes: 1,
        dtype: f16,
        cores: 1,
      }
    edit: variant
claims:
  - blocks.pipes.aiv.vector * 2 < repeats.pipes.aiv.vector
  - blocks.pipes.aiv.vector < blocks.pipes.aiv.mte2
  - mixed.pipes.aiv.vector < halves.pipes.aiv.vector
goals:
  - when: yours.case.variant != 'tuned'
    en: It is not tuned, which would choose for you.
    zh: 不使用 tuned，它会替你做选择。
  - when: yours.pipes.aiv.vector <= task.pipes.aiv.vector / 2
    en: The vector pipe works at most half as long as at first.
    zh: Vector 流水的耗时不超过初始版本的一半。
