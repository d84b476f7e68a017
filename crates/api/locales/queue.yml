_version: 2

queue.none-free:
  en: "AllocTensor waits for ever: all %{buffers} of the queue's buffers are in use. Call FreeTensor first."
  zh: "AllocTensor 会一直等待：队列的 %{buffers} 个缓冲区都在使用中。请先调用 FreeTensor。"
queue.full:
  en: "EnQue on a queue that already holds its depth of %{depth} %{depth|tensor|tensors}."
  zh: "队列中的 Tensor 已达到队列深度 %{depth}，不能再 EnQue。"
queue.empty:
  en: "DeQue on an empty queue. Each DeQue needs an EnQue before it."
  zh: "对空队列调用 DeQue。每次 DeQue 之前都要有对应的 EnQue。"
queue.already-free:
  en: "%{call} is given a tensor that has already been freed."
  zh: "传给 %{call} 的 Tensor 已经被释放。"
queue.already-enqueued:
  en: "%{call} is given a tensor that is still in the queue. Call DeQue first."
  zh: "传给 %{call} 的 Tensor 仍在队列中。请先调用 DeQue。"
queue.not-its-own:
  en: "%{call} is given a tensor that is not from this queue."
  zh: "传给 %{call} 的 Tensor 不属于这个队列。"
queue.other-event:
  en: "This DeQue waits for the event %{awaited}, but the tensor's EnQue set %{set}. Give both calls the same pair of positions."
  zh: "这个 DeQue 等待的是 %{awaited} 事件，而该 Tensor 的 EnQue 设置的是 %{set}。请为两个调用指定相同的一对逻辑位置。"
