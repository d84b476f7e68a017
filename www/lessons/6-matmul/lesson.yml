summary:
  en: How the cube core multiplies, what a layout means, and why calls should not wait.
  zh: Cube 核如何做矩阵乘，Layout 是什么意思，以及为什么要用异步调用。
cases:
  waiting:
    files: &files [heads.cpp, host.cpp, heads_tiling.h]
    changes: { "= LayoutMode::BNGS1S2": "= LayoutMode::NONE" }
    fields: &packed
      shape.a: 6,32,64
      shape.b: 6,256,64
      in.a: -1..1
      in.b: -1..1
      expect.c: relu(a @ b.mT)
  ahead:
    files: *files
    changes: { "= LayoutMode::BNGS1S2": "= LayoutMode::NONE", IS_SYNC = true: IS_SYNC = false }
    fields: *packed
  strided:
    files: *files
    changes: { "= LayoutMode::BNGS1S2": "= LayoutMode::BSNGD", IS_SYNC = true: IS_SYNC = false }
    fields:
      <<: *packed
      shape.a: 32,6,64
      shape.b: 256,6,64
      set.batch: 2
      set.interleaved: true
      expect.c: relu(a.transpose(0, 1) @ b.permute(1, 2, 0)).transpose(0, 1)
  packed:
    files: *files
    changes: { IS_SYNC = true: IS_SYNC = false }
    fields: { <<: *packed, set.batch: 2 }
    edit: batch
  task:
    files: *files
    fields: { <<: *packed, shape.a: "12,32,128", shape.b: "12,256,128", set.batch: 1 }
    panes: code,verdict,timeline
    edit: code,batch
claims:
  - waiting.status == 'pass'
  - ahead.status == 'pass'
  - strided.status == 'pass'
  - packed.status == 'pass'
  - ahead.cycles < waiting.cycles
  - packed.cycles < strided.cycles
goals:
  - when: yours.status == 'pass'
    en: Every value matches, with no error.
    zh: 所有数值一致，且没有错误。
  - when: yours.cycles <= task.cycles / 2
    en: It takes at most half the cycles that it began with.
    zh: 周期数不超过初始版本的一半。
comments:
  "c = relu(a x b^T) for each head. The cube core multiplies, and this vector core does the rest.": "对每个头计算 c = relu(a x b^T)。Cube 核做乘法，其余由这个 Vector 核完成。"
  "With NONE, each call takes one matrix.": "设为 NONE 时，每次调用只处理一个矩阵。"
  "In the asynchronous form, the cube core has its next request before this core waits.": "异步模式下，本核开始等待之前，Cube 核已经收到了下一个请求。"
  "Takes one matrix of c through UB.": "把 c 中的一个矩阵搬入 UB，处理后再搬出。"
  "Where a head's matrix starts: after one row of each before it, or after all their rows.": "某个头的矩阵起点：前面每个头各占一行，或者各占整个矩阵。"
  "The cube core stays in this call, and computes what its vector core asks for.": "Cube 核会停留在这个调用里，处理 Vector 核发来的请求。"
  "a is [heads, M, K] and b is [heads, N, K]. If they are interleaved, the heads come second.": "a 的形状是 [heads, M, K]，b 是 [heads, N, K]。交错排布时，heads 是第二维。"
  "A batch has to divide the heads.": "批次大小必须能整除头数。"
  "A batch has to fit in L1.": "一个批次必须能放进 L1。"
  "What the host tells the kernel.": "Host 侧传给核函数的参数。"
