summary:
  en: A function with several formulas, on a unit that has no if.
  zh: 在没有 if 的计算单元上，实现一个分段函数。
cases:
  wide:
    example: spence
    fields: &spence { shape: "4096", dtype: f16, in.x: -0.5..4, expect.y: spence }
    panes: verdict,correctness
    edit: in.x,dtype
  narrow:
    example: spence
    changes: { Real = float: Real = half }
    fields: *spence
    panes: verdict
  task:
    files: [fold.cpp]
    fields:
      dtype: f32
      shape: 4096
      in.x: 0.5..4
      in.y: blank
      expect.y: where(x > 2, 1 / x, x)
      set.blocks: 1
    panes: code,verdict,timeline
    edit: code
claims:
  - wide.status == 'pass'
  - narrow.status == 'wrong'
  - narrow.cycles < wide.cycles
goals:
  - when: yours.status == 'pass'
    en: Every value matches, with no error.
    zh: 所有数值一致，且没有错误。
  - when: yours.cycles <= task.cycles / 10
    en: It is at least ten times as fast as the loop.
    zh: 速度至少达到原循环的十倍。
comments:
  "y = 1 / x where x > 2, and x elsewhere.": "x > 2 时 y = 1 / x，否则 y = x。"
  "The host gives each core an equal share of the elements, and chooses the size of a tile.": "Host 侧把元素平均分给各个核，并确定分块大小。"
  "Beside the queues, UB holds six floats for each element of a tile. That bounds this size.": "除队列外，分块的每个元素还要在 UB 中占 6 个 float，分块大小受此限制。"
  "Shares start at multiples of this, which is how GM is best read.": "各核的起点按此对齐，这样读 GM 最快。"
  "Starting a core takes time, so none is started for fewer elements than this.": "启动一个核需要时间，元素少于此数就不再多用一个核。"
  "What the host tells the kernel.": "Host 侧传给核函数的参数。"
  "The elements of each core but the last.": "除最后一个核外，每个核的元素个数。"
  "The elements in a full tile.": "一个完整分块的元素个数。"
  "Spence's function with no branch: every lane computes every formula, and Select keeps one.": "无分支的 Spence 函数：每个元素把所有公式都算一遍，再由 Select 留下一个。"
  "Identities bring x to a w from -0.5 to 0.5, where a ratio of polynomials gives the dilogarithm": "先用恒等式把 x 变换为 -0.5 到 0.5 之间的 w，再用两个多项式之比求 -w 的二重对数。"
  "of -w. The coefficients and the intervals are those of Stephen L. Moshier's Cephes library.": "系数与区间取自 Stephen L. Moshier 的 Cephes 库。"
  "The type of the arithmetic. Try half, and look at the error.": "计算所用的类型。改成 half 看看误差。"
  "The elements in one repeat of a vector call.": "矢量指令一次迭代处理的元素个数。"
  "pi^2 / 6": "pi^2 / 6"
  "A comparison gives one bit for each element.": "比较的结果是每个元素一个比特。"
  "A comparison would drop a part of a repeat, so the padding lanes are computed too.": "比较指令会丢掉不足一次迭代的部分，所以补齐的元素也一起计算。"
  "Halves are widened, so that the result is rounded only once.": "把 half 提升为 float，结果只舍入一次。"
  "At 0 the formula gives 0 * inf, and at 1 a zero of the wrong sign.": "公式在 0 处得到 0 * inf，在 1 处得到符号相反的零。"
  "No comparison holds for a NaN, so this catches those as well as negative inputs.": "NaN 与任何数比较都不成立，所以这里同时处理了 NaN 和负数。"
  "y = x < 2 ? x : 1 / x. Try Reciprocal for the Div, and look at the error.": "y = x < 2 ? x : 1 / x。把 Div 换成 Reciprocal 看看误差。"
  "w = y > 1.5 ? 1 / y - 1 : y < 0.5 ? -y : y - 1": "w = y > 1.5 ? 1 / y - 1 : y < 0.5 ? -y : y - 1"
  "result = -w * P(w) / Q(w)": "result = -w * P(w) / Q(w)"
  "A polynomial in w, from its highest power down.": "w 的多项式，从最高次项算起。"
  "y < 0.5: pi^2 / 6 - ln(y) * ln(1 - y) - result. There w is -y.": "y < 0.5：pi^2 / 6 - ln(y) * ln(1 - y) - result，此时 w 等于 -y。"
  "x > 1.5: -ln(y)^2 / 2 - result": "x > 1.5: -ln(y)^2 / 2 - result"
  "dst = bits ? a : b": "dst = bits ? a : b"
  "y = spence(x). This file streams tiles through UB, and spence.h has the arithmetic.": "y = spence(x)。本文件让分块依次流经 UB，计算在 spence.h 中。"
  "With one buffer in a queue, the next CopyIn has to wait until Compute frees it. With two, it": "队列只有一块缓冲区时，下一次 CopyIn 要等 Compute 释放它；有两块时，"
  "fills the other meanwhile. Try 1, and watch the pipes take turns.": "可以同时填另一块。改成 1，就能看到各条流水轮流工作。"
  "What is read only once need not push the results out of L2's 192 MiB.": "只读一次的数据，不必把结果挤出 192 MiB 的 L2。"
  "The scalar pipe only issues the three stages, and runs ahead. The queues keep them in order.": "Scalar 流水只负责下发三个阶段，会跑在前面；先后顺序由队列保证。"
  "DataCopyPad moves the exact bytes, where DataCopy would drop a tail short of 32.": "DataCopyPad 按字节精确搬运，DataCopy 则会丢掉不足 32 字节的尾块。"
