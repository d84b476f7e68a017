_version: 2

vm.steps:
  en: "The program is still running at the limit on steps. Look for a loop that never ends, or raise “steps”."
  zh: "程序达到步数上限时仍未结束。请检查是否有死循环，或调高 steps。"
vm.stack:
  en: "Calls are nested too deep, or their variables take more than %{limit}. Does a recursion never end?"
  zh: "调用层次过深，或局部变量超过 %{limit}。是否存在无限递归？"
vm.heap:
  en: "The program allocates more than %{limit}."
  zh: "程序申请的内存超过 %{limit}。"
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
