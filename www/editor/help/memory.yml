# Tensors, buffers, queues and copies.

AscendC:
  en: "The namespace of the kernel API."
  zh: "核函数 API 所在的命名空间。"
GlobalTensor:
  en: "A view of elements in Global Memory."
  zh: "Global Memory 上一段数据的视图。"
LocalTensor:
  en: "A view of elements in on-chip memory, such as UB."
  zh: "片上存储（如 UB）上一段数据的视图。"
.SetGlobalBuffer:
  en: "Points the tensor at an address in GM. The size counts elements."
  zh: "让张量指向 GM 上的地址，大小以元素个数计。"
.GetValue:
  en: "Reads one element on the scalar pipe, which is slow in a loop."
  zh: "用 Scalar 单元读取一个元素，在循环中使用很慢。"
.SetValue:
  en: "Writes one element on the scalar pipe, which is slow in a loop."
  zh: "用 Scalar 单元写入一个元素，在循环中使用很慢。"
.ReinterpretCast:
  en: "The same bytes as a tensor of another type. Nothing is converted."
  zh: "把同一段内存视为另一种类型的张量，不做数值转换。"
.GetSize:
  en: "The number of elements."
  zh: "元素个数。"
.SetSize:
  en: "Sets the number of elements that the tensor reports."
  zh: "设置张量的元素个数。"
.GetLength:
  en: "The tensor's length in bytes."
  zh: "张量的字节长度。"
.SetBufferLen:
  en: "Sets the tensor's length in bytes."
  zh: "设置张量的字节长度。"
.SetAddrWithOffset:
  en: "Makes this a view of another tensor, from an element on."
  zh: "让本张量从另一个张量的某个元素处开始。"
.GetPosition:
  en: "The logical position that the tensor is in."
  zh: "张量所在的逻辑位置。"
.GetPhyAddr:
  en: "The address of an element."
  zh: "某个元素的地址。"
ShapeInfo .SetShapeInfo .GetShapeInfo:
  en: "A shape that goes with a tensor, for calls such as DumpTensor."
  zh: "张量附带的形状信息，供 DumpTensor 等接口使用。"
DataFormat:
  en: "The layout of a tensor's elements."
  zh: "张量的数据排布格式。"
CacheMode .SetL2CacheHint:
  en: "CACHE_MODE_DISABLE keeps data that is used once from pushing the rest out of L2."
  zh: "对只用一次的数据设置 CACHE_MODE_DISABLE，可避免它把其他数据挤出 L2 Cache。"
TPosition QuePosition:
  en: "A logical position: VECIN, VECCALC and VECOUT are in UB."
  zh: "逻辑位置。VECIN、VECCALC 和 VECOUT 都位于 UB。"
Hardware:
  en: "A physical memory, such as UB or L1."
  zh: "物理存储位置，如 UB、L1。"
TPipe:
  en: "Hands out on-chip memory and event ids. A kernel has one."
  zh: "管理片上内存和同步事件 ID，每个核函数使用一个。"
GetTPipePtr:
  en: "The kernel's TPipe."
  zh: "获取核函数的 TPipe。"
.InitBuffer:
  en: "Gives a queue or a TBuf its memory. The length is in bytes."
  zh: "为队列或 TBuf 分配内存，长度以字节计。"
TPipe.Reset TBufPool.Reset:
  en: "Frees all its buffers, so that they can be laid out anew."
  zh: "释放其管理的全部内存，以便重新分配。"
.Destroy .DestroyWithoutPipeAll:
  en: "Ends the TPipe, so that another can be made."
  zh: "释放 TPipe，之后可以创建新的 TPipe。"
TQue:
  en: "A queue of buffers that keeps one stage in step with the next."
  zh: "缓冲区队列，负责相邻流水阶段之间的同步。"
TQueBind:
  en: "A queue from one logical position to another."
  zh: "绑定源和目的逻辑位置的队列。"
.AllocTensor:
  en: "Takes a free buffer from the queue, waiting until its last user is done."
  zh: "从队列取一块空闲缓冲区，并等待上一个使用者用完。"
.EnQue:
  en: "Hands a filled buffer to the next stage."
  zh: "把写好的缓冲区入队，交给下一阶段。"
.DeQue:
  en: "Takes the oldest filled buffer, once it has been written."
  zh: "等待写入完成后，取出最早入队的缓冲区。"
.FreeTensor:
  en: "Gives a buffer back to the queue."
  zh: "把缓冲区还给队列。"
.FreeAllEvent:
  en: "Releases the event ids that the queue holds."
  zh: "释放队列占用的全部同步事件。"
.GetTensorCountInQue:
  en: "How many tensors are queued."
  zh: "已入队的张量个数。"
.HasTensorInQue:
  en: "Whether any tensor is queued."
  zh: "队列中是否有张量。"
.VacantInQue:
  en: "Whether the queue has room for another tensor."
  zh: "队列是否还有空位。"
.HasIdleBuffer:
  en: "Whether AllocTensor would find a free buffer."
  zh: "是否还有空闲的缓冲区。"
TBuf:
  en: "Scratch memory with no queue and no synchronisation."
  zh: "临时内存，不经过队列，也不做同步。"
TBuf.Get:
  en: "The buffer as a tensor."
  zh: "以张量形式获取该内存。"
.GetWithOffset:
  en: "A part of the buffer as a tensor. The offset is in bytes."
  zh: "以张量形式获取该内存的一部分，偏移以字节计。"
TBufPool .InitBufPool:
  en: "A stretch of memory that can be laid out again for each phase."
  zh: "内存池，可在不同计算阶段重新划分。"
LocalMemAllocator LocalMemAllocator.Alloc:
  en: "Hands out on-chip memory in order, with no synchronisation."
  zh: "顺序分配片上内存，不做同步。"
.GetCurAddr:
  en: "Where the next tensor would start."
  zh: "下一次分配的起始地址。"
PopStackBuffer:
  en: "The UB that no buffer has taken, as a tensor."
  zh: "以张量形式获取 UB 中尚未分配的空间。"
DataCopy:
  en: "Copies whole blocks of 32 bytes. A shorter tail is dropped."
  zh: "以 32 字节的 DataBlock 为单位搬运，不足一块的尾部会被丢弃。"
DataCopyPad:
  en: "Copies an exact number of bytes between GM and UB."
  zh: "在 GM 与 UB 之间按字节数精确搬运，支持非对齐。"
DataCopyParams:
  en: "Bursts and gaps. Lengths are in blocks for DataCopy, and in bytes for DataCopyPad."
  zh: "搬运的块数与间隔。长度在 DataCopy 中以 32 字节计，在 DataCopyPad 中以字节计。"
DataCopyExtParams:
  en: "Bursts for DataCopyPad. Gaps are in bytes in GM, and in blocks in UB."
  zh: "DataCopyPad 的搬运参数。间隔在 GM 侧以字节计，在 UB 侧以 32 字节计。"
DataCopyPadExtParams DataCopyPadParams:
  en: "How many elements to pad each burst with, and their value."
  zh: "每个数据块左右填充的元素个数及填充值。"
SetPadValue:
  en: "Sets the value that DataCopyPad pads with when it is given none."
  zh: "设置 DataCopyPad 未指定填充值时使用的值。"
SliceInfo:
  en: "One dimension of a slice for DataCopy."
  zh: "DataCopy 切片搬运中一个维度的信息。"
Copy CopyRepeatParams:
  en: "Copies within UB on the vector pipe, with a mask and strides."
  zh: "用 Vector 单元在 UB 内搬运，支持 mask 和步长。"
SetAtomicAdd SetAtomicMax SetAtomicMin:
  en: "Later copies to GM combine with what is there, until this is turned off."
  zh: "开启原子操作：此后搬出到 GM 的数据会与原值合并，直到关闭。"
SetAtomicType:
  en: "Sets the type that atomic copies work in."
  zh: "设置原子操作的数据类型。"
DisableDmaAtomic SetAtomicNone:
  en: "Turns atomic copies off."
  zh: "关闭原子操作。"
DataCacheCleanAndInvalid CacheLine DcciDst:
  en: "Writes the scalar unit's cache back to GM, and empties it."
  zh: "把 Scalar 单元的 Data Cache 写回 GM 并使其失效。"
DataCachePreload ICachePreLoad:
  en: "A hint to load a cache early. It has no effect in ascope."
  zh: "提示预加载 Cache，在 ascope 中没有效果。"
copy_gm_to_ubuf copy_ubuf_to_gm:
  en: "The instruction behind DataCopy, on raw addresses. Lengths and gaps count 32-byte blocks."
  zh: "DataCopy 对应的底层指令，直接使用地址。长度和间隔以 32 字节的 DataBlock 为单位。"
ListTensorDesc:
  en: "Reads the addresses and shapes of the tensors in a DYNAMIC input or output."
  zh: "读取动态（DYNAMIC）输入或输出中各张量的地址和形状。"
