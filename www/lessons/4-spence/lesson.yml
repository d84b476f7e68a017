summary:
  en: A function with several formulas, on a unit that has no if.
  zh: 在没有 if 的计算单元上，实现一个分段函数。
cases:
  wide:
    fields: { operator: spence, variant: tuned, shape: "4096", dtype: f16 }
    panes: verdict,correctness
    edit: in.x,dtype
  narrow:
    fields: { operator: spence, variant: half-only, shape: "4096", dtype: f16 }
    panes: verdict
  task:
    file: fold.cpp
    fields:
      {
        dtype: f32,
        shape: "4096",
        in.x: 0.5..4,
        in.y: blank,
        expect.y: "where(x > 2, 1 / x, x)",
        set.blocks: 1,
      }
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
