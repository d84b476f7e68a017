_version: 2

spr.no-deq-scale:
  en: "This Cast from i32 to f16 multiplies by a scale that nothing has set. Call SetDeqScale((half)1) first, or cast through float."
  zh: "从 i32 到 f16 的 Cast 会乘以量化系数，但该系数尚未设置。请先调用 SetDeqScale((half)1)，或经由 float 转换。"
spr.no-sum:
  en: "GetReduceRepeatSumSpr gives a sum only after a ReduceSum of the same type that was given a count."
  zh: "只有先调用同一数据类型、传入 count 的 ReduceSum，GetReduceRepeatSumSpr 才能取得结果。"
spr.no-extreme:
  en: "GetReduceRepeatMaxMinSpr gives a result only after a ReduceRepeat<MAX> or <MIN> of the same type, with a mask, srcBlkStride 1 and srcRepStride 8."
  zh: "只有先以 Normal 掩码模式、srcBlkStride 为 1、srcRepStride 为 8 调用同一数据类型的 ReduceRepeat<MAX> 或 <MIN>，GetReduceRepeatMaxMinSpr 才能取得结果。"
