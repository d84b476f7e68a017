_version: 2

vm.steps:
  en: "The program was still running here when its step budget ran out. Look for a loop that never ends. If it does end, %{browser?raise the Step budget|raise the budget with --steps}."
  zh: "程序运行到这里时已达到执行步数上限，仍未结束。请检查是否有死循环；如果循环确实会结束，请%{browser?调高“执行步数上限”|用 --steps 调高上限}。"
vm.stack:
  en: "Calls are nested too deep, or their variables take more than %{limit}. Does a recursion never end?"
  zh: "调用层次过深，或局部变量超过 %{limit}。是否存在无限递归？"
vm.heap:
  en: "The program's memory is over ascope's limit of %{limit}. What `new` leaves unset counts three times, because ascope tracks it. `new T[n]()` sets it."
  zh: "程序的内存超过了 ascope 的上限 %{limit}。`new` 申请后尚未赋值的内存需要跟踪，按三倍计算；写成 `new T[n]()` 即可赋初值。"
vm.bad-free:
  en: "This frees memory that was never allocated, or is already free."
  zh: "这里释放的内存未曾申请，或已经释放过。"
vm.null:
  en: "This goes through a null pointer."
  zh: "这里访问了空指针。"
vm.stray:
  en: "This pointer leads outside the program's memory."
  zh: "这个指针指向了程序内存之外。"
vm.division:
  en: "An integer is divided by zero."
  zh: "整数除以了零。"
vm.failed:
  en: "A check does not hold: %{text}"
  zh: "检查未通过：%{text}"
vm.format:
  en: "The arguments of printf do not fit its format “%{format}”."
  zh: "printf 的参数与格式串“%{format}”不符。"
vm.subscript:
  en: "%{name}[%{index}] is out of bounds: the array's length is %{length}."
  zh: "%{name}[%{index}] 越界：数组长度为 %{length}。"
vm.overrun:
  en: "This reaches bytes %{first} to %{last} of `%{name}`, whose size is %{size}."
  zh: "这里访问了 `%{name}` 的第 %{first}～%{last} 字节，而它只有 %{size} 字节。"
vm.heap-overrun:
  en: "This reaches bytes %{first} to %{last} of an allocation whose size is %{size}."
  zh: "这里访问了一块动态内存的第 %{first}～%{last} 字节，而它只有 %{size} 字节。"
vm.use-after-free:
  en: "This reaches memory that has been freed."
  zh: "这里访问的内存已经释放。"
vm.stack-too-small:
  en: "With `%{name}`, the local arrays take %{needed}, and a core's stack has %{limit}. Keep large data in UB, as in a TBuf."
  zh: "加上 `%{name}`，局部数组共占 %{needed}，而一个核的栈只有 %{limit}。请把较大的数据放在 UB 中，例如使用 TBuf。"
vm.missing-return:
  en: "%{name} reaches its end without returning a value. An optimising compiler takes this path to be impossible, so it fails even if the caller ignores the result. Add a `return`, or make the function `void`."
  zh: "%{name} 执行到末尾却没有返回值。开启优化的编译器认为这条路径不会发生，即使调用方不使用结果也会出错。请加上 `return`，或把函数改为 `void`。"
vm.unset:
  en: "`%{name}` is read before it is set, and so holds whatever was there before."
  zh: "`%{name}` 在赋值之前就被读取，其内容是此前残留的任意值。"
vm.narrowed:
  en: "%{wanted} does not fit in %{ty}, and becomes %{got}."
  zh: "%{wanted} 超出 %{ty} 的范围，变成了 %{got}。"
vm.rounded:
  en: "The conversion to %{ty} loses the low bits of %{wanted}, which becomes %{got}."
  zh: "转换为 %{ty} 时丢失了 %{wanted} 的低位，结果是 %{got}。"
vm.overflow:
  en: "%{formula} is %{wanted}, which overflows %{ty} and becomes %{got}. Cast an operand to a wider type: a cast of the result comes too late."
  zh: "%{formula} 等于 %{wanted}，超出 %{ty} 的范围，变成了 %{got}。请先把操作数转换为更宽的类型，只转换结果已经来不及。"
vm.below-zero:
  en: "%{formula} is %{wanted}, which wraps to %{got}, as %{ty} cannot be negative."
  zh: "%{formula} 等于 %{wanted}，而 %{ty} 不能为负，于是回绕成了 %{got}。"
vm.long-shift:
  en: "%{formula} has no defined result, as %{ty} has only %{bits} bits. Here it gives %{got}."
  zh: "%{ty} 只有 %{bits} 位，所以 %{formula} 的结果未定义，这里得到 %{got}。"
vm.use.argument:
  en: "The value reaches a call."
  zh: "这个值传入了一次调用。"
vm.use.address:
  en: "The value reaches an index or an address."
  zh: "这个值被用作下标或地址。"
vm.use.condition:
  en: "The value decides a branch or the length of a loop."
  zh: "这个值决定了分支走向或循环次数。"
vm.use.divisor:
  en: "The value reaches a divisor."
  zh: "这个值被用作除数。"
vm.use.result:
  en: "The value is stored in a tensor."
  zh: "这个值被写入了 Tensor。"
vm.use.sent:
  en: "The value is sent to the kernel."
  zh: "这个值被传给了核函数。"
vm.use.printed:
  en: "The value is printed."
  zh: "这个值被打印出来。"
vm.use.passed:
  en: "The value is passed to the library."
  zh: "这个值被传给了库。"
