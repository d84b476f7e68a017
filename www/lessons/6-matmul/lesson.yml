summary:
  en: How the cube core multiplies, what a layout means, and why calls should not wait.
  zh: Cube 核如何做矩阵乘，Layout 是什么意思，以及为什么要用异步调用。
cases:
  waiting:
    fields: { operator: batch-matmul, variant: all-sync }
  ahead:
    fields: { operator: batch-matmul, variant: all-async }
  strided:
    fields: { operator: batch-matmul, variant: batch-async, set.layout: BSNGD }
  packed:
    fields: { operator: batch-matmul, variant: batch-async, set.layout: BNGS1S2 }
    edit: layout,transpose
  task:
    fields:
      {
        operator: batch-matmul,
        variant: batch-sync,
        shape: "64,256,128",
        set.batches: "1,4,3",
        set.group: 1,
        cores: 1,
      }
    edit: variant,group
claims:
  - ahead.cycles < waiting.cycles
  - packed.cycles < strided.cycles
goals:
  - when: yours.status == 'pass'
    en: Every value matches, with no error.
    zh: 所有数值一致，且没有错误。
  - when: yours.cycles <= task.cycles / 2
    en: It takes at most half the cycles that it began with.
    zh: 周期数不超过初始版本的一半。
