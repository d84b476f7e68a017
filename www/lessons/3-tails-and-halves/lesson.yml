summary:
  en: The two commonest causes of a wrong answer, and what each looks like.
  zh: “答案错误”最常见的两个原因，以及它们各自的表现。
cases:
  tail:
    files: [square.cpp]
    fields:
      &square {
        in.x: 1..10,
        dtype: f16,
        shape: "100",
        in.y: blank,
        expect.y: x * x / 1024,
        set.blocks: 1,
      }
    panes: verdict,correctness
  narrow:
    files: [sums.cpp]
    changes: { WIDENS = true: WIDENS = false }
    fields: &sums
      dtype: f16
      shape.x: 64,4096
      in.x: 0..1
      in.y: blank
      expect.y: sum(x, axis=1)
      set.blocks: 1
    panes: verdict
  wide:
    files: [sums.cpp]
    fields: *sums
    panes: code,verdict
    edit: code
  task:
    files: [square.cpp]
    fields: { <<: *square, in.x: 200..400 }
    panes: code,verdict
    edit: code
claims:
  - tail.diagnostics.0.code == 'copy-truncated'
  - 0 < narrow.accuracy.mismatches
  - wide.status == 'pass'
goals:
  - when: yours.diagnostics.0.code != 'copy-truncated'
    en: No copy drops its tail.
    zh: 搬运不再丢失尾块。
  - when: yours.status == 'pass'
    en: Every value matches, with no error.
    zh: 所有数值一致，且没有错误。
comments:
  "y = x * x / 1024, for 100 halves.": "y = x * x / 1024，共 100 个 half。"
  "y = the sum of each row, for 64 rows of 4,096 halves.": "y 是每一行的和，共 64 行，每行 4096 个 half。"
