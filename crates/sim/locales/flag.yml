_version: 2

flag.invalid:
  en: "There is no event %{flag}: an event joins two different pipes and has an id from 0 to 7."
  zh: "不存在事件 %{flag}：事件连接两条不同的流水，eventID 取值为 0～7。"
flag.wait-first:
  en: "ascope does not simulate a WaitFlag that comes before its SetFlag in the program, as for %{flag}."
  zh: "%{flag} 的 WaitFlag 在程序中先于 SetFlag 出现，ascope 尚未模拟这种写法。"
flag.set-twice:
  en: "%{flag} is set again before anything has waited for it."
  zh: "%{flag} 在被 WaitFlag 之前再次被 SetFlag。"
flag.never-set:
  en: "%{pipe} waits for ever: nothing sets %{flag}."
  zh: "%{pipe} 会一直等待：没有对应的 SetFlag 设置 %{flag}。"
flag.set-instead:
  en: "%{flag} is set instead: the event and the id must both match."
  zh: "被设置的是 %{flag}：事件类型和 id 都必须一致。"
flag.left-set:
  en: "%{flag} is still set when the kernel ends, which can upset the next kernel."
  zh: "核函数结束时 %{flag} 仍处于置位状态，可能影响下一个核函数。"
flag.atomic-left-on:
  en: "The atomic mode is still on when the kernel ends, which can upset the next kernel. Call SetAtomicNone."
  zh: "核函数结束时原子操作仍处于开启状态，可能影响下一个核函数。请调用 SetAtomicNone。"
flag.counter-left-on:
  en: "The mask is still in counter mode when the kernel ends, which can upset the next kernel. Call SetMaskNorm and ResetMask."
  zh: "核函数结束时 Mask 仍处于 Counter 模式，可能影响下一个核函数。请调用 SetMaskNorm 和 ResetMask。"
flag.scalar-barrier:
  en: "The scalar pipe has no PipeBarrier: it already runs in order."
  zh: "Scalar 流水本身按序执行，不能对它调用 PipeBarrier。"
