summary:
  en: One operator in three versions, and how to tell when there is nothing left to gain.
  zh: 同一个算子的三个版本，以及如何判断已经没有优化余地。
cases:
  scalar:
    fields:
      { variant: scalar, operator: logsumexp, shape: "32,4096", axes: 1, dtype: f32, device: 200i }
  vector:
    fields:
      { variant: vector, operator: logsumexp, shape: "32,4096", axes: 1, dtype: f32, device: 200i }
    edit: in.x
  tuned:
    fields:
      { variant: tuned, operator: logsumexp, shape: "32,4096", axes: 1, dtype: f32, device: 200i }
    edit: shape,axes,dtype
  task:
    fields:
      {
        operator: logsumexp,
        shape: "4096,4096",
        axes: 1,
        dtype: f32,
        set.tile: 4,
        set.buffers: 1,
        mode: timing,
      }
    edit: tile,buffers
claims:
  - 10000 < scalar.time_us
  - vector.cycles * 50 < scalar.cycles
  - tuned.cycles < vector.cycles
  - 0.9 < tuned.roofs.memory
goals:
  - when: 0.9 <= yours.roofs.memory
    en: The run reaches 90% of the memory roof.
    zh: 带宽上限达成率不低于 90%。
