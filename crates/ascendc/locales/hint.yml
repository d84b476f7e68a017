_version: 2

hint.copy:
  en: "%{name} takes the destination, the source, and then how much to move. Both are tensors of one element type, and at least one is a LocalTensor. To change the type, copy first and then Cast."
  zh: "%{name} 的参数依次是目的、源和搬运量。两者须是元素类型相同的 Tensor，且至少一个是 LocalTensor。要改变类型，请先搬运再 Cast。"
hint.init-buffer:
  en: "A queue is set up with InitBuffer(queue, buffers, bytes), and a TBuf with InitBuffer(buffer, bytes)."
  zh: "队列用 InitBuffer(队列, 内存块个数, 字节数) 初始化，TBuf 用 InitBuffer(缓冲区, 字节数)。"
hint.global-operand:
  en: "%{name} cannot reach global memory. Bring the data into a LocalTensor with DataCopy first."
  zh: "%{name} 不能访问 Global Memory。请先用 DataCopy 把数据搬入 LocalTensor。"
hint.scalar-operand:
  en: "%{name} takes two tensors. For a tensor and a number, use %{name}s."
  zh: "%{name} 的两个源都是 Tensor。Tensor 与标量运算请用 %{name}s。"
hint.operands:
  en: "%{name} works on tensors. It takes the destination, two sources and the number of elements."
  zh: "%{name} 用于 Tensor，参数依次是目的、两个源和元素个数。"
