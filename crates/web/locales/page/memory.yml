_version: 2

judge.title:
  en: "Judge"
  zh: "判题"
memory.title:
  en: "Memory"
  zh: "内存"
memory.at-span:
  en: "Memory here"
  zh: "查看此处内存"
memory.running:
  en: "Running the case again…"
  zh: "正在重新运行用例…"
memory.nothing:
  en: "No instruction touched memory here."
  zh: "此处没有访问内存的指令。"
memory.timing-only:
  en: "A timing-only run computes no values. It shows the buffers, and which bytes are read and written."
  zh: "仅计时运行不计算数值，只显示 buffer 分布以及哪些字节被读写。"
memory.halted:
  en: "The run stopped early. The last step of %{core} is the fault."
  zh: "运行提前终止。%{core} 的最后一步即出错位置。"
memory.instruction:
  en: "Instruction"
  zh: "指令"
memory.core:
  en: "Core whose memory is shown"
  zh: "要查看内存的核"
memory.back:
  en: "Step back (←)"
  zh: "上一步（←）"
memory.forward:
  en: "Step forward (→)"
  zh: "下一步（→）"
memory.step:
  en: "Step"
  zh: "步骤"
memory.count:
  en: "%{number} of %{count}"
  zh: "第 %{number} 步，共 %{count} 步"
memory.fault:
  en: "The run stopped here"
  zh: "运行在此终止"
memory.block:
  en: "block %{block}"
  zh: "block %{block}"
memory.reads:
  en: "reads %{bytes} B at %{place}"
  zh: "读取 %{place} 处 %{bytes} 字节"
memory.writes:
  en: "writes %{bytes} B at %{place}"
  zh: "写入 %{place} 处 %{bytes} 字节"
memory.overrun:
  en: "%{bytes} B past its buffer"
  zh: "越过 buffer 末尾 %{bytes} 字节"
memory.gm-only:
  en: "It touches global memory only."
  zh: "此指令只访问 Global Memory。"
memory.map:
  en: "On-chip memory"
  zh: "片上内存"
memory.room:
  en: "%{used} in buffers, %{free} free"
  zh: "buffer 占用 %{used}，空闲 %{free}"
memory.reserved:
  en: "%{size} reserved for library calls"
  zh: "%{size} 预留给高阶 API"
memory.buffers:
  en: "Buffers"
  zh: "缓冲区列表"
memory.position:
  en: "Position"
  zh: "逻辑位置"
memory.address:
  en: "Address"
  zh: "地址"
memory.size:
  en: "Bytes"
  zh: "字节数"
memory.made-at:
  en: "InitBuffer"
  zh: "InitBuffer"
memory.state:
  en: "State"
  zh: "状态"
memory.since:
  en: "Since"
  zh: "状态变更处"
memory.free:
  en: "free"
  zh: "空闲"
memory.allocated:
  en: "allocated"
  zh: "已分配"
memory.enqueued:
  en: "enqueued"
  zh: "已入队"
memory.dequeued:
  en: "dequeued"
  zh: "已出队"
memory.unqueued:
  en: "no queue"
  zh: "无队列"
memory.placed:
  en: "Tensor"
  zh: "Tensor"
memory.first-use:
  en: "first use"
  zh: "首次使用"
memory.contents:
  en: "Contents"
  zh: "内容"
memory.follow:
  en: "Follow the instruction"
  zh: "跟随指令"
memory.dtype:
  en: "Read as"
  zh: "解析类型"
memory.as-used:
  en: "%{dtype}, as the kernel does"
  zh: "%{dtype}（与核函数一致）"
memory.rows:
  en: "Rows of 32 bytes, after the instruction"
  zh: "指令执行后的内容，每行 32 字节"
memory.element:
  en: "Element"
  zh: "元素"
memory.read:
  en: "read"
  zh: "读取"
memory.written:
  en: "written"
  zh: "写入"
memory.never-written:
  en: "never written"
  zh: "从未写入"
