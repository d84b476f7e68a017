_version: 2

queue.buffers:
  en: "Buffers, with the last call on each: %{buffers}."
  zh: "各缓冲区及其最近一次调用：%{buffers}。"
queue.used-after-free:
  en: "%{call} uses a tensor after its FreeTensor, when the queue may already be filling it again. Free it after its last use."
  zh: "%{call} 在 FreeTensor 之后仍使用该 Tensor，此时队列可能已在重新填充它。请在最后一次使用之后再释放。"
queue.used-while-enqueued:
  en: "%{call} uses a tensor that is still in its queue. Only DeQue waits for its data."
  zh: "%{call} 使用了仍在队列中的 Tensor。只有 DeQue 才会等待数据就绪。"
queue.leak:
  en: "The tensor of this %{call} is never freed."
  zh: "这次 %{call} 的 Tensor 一直没有被释放。"
