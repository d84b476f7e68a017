_version: 2

unit.never-filled:
  en: "This Fixpipe waits for ever: no Mmad has passed it these bytes of L0C. Give the last Mmad of the tile unitFlag 3."
  zh: "这条 Fixpipe 会一直等待：没有 Mmad 把这段 L0C 交给它。请把该分块最后一条 Mmad 的 unitFlag 设为 3。"
unit.never-emptied:
  en: "This Mmad waits for ever: an earlier one passed these bytes of L0C on, and no Fixpipe has passed them back. Only the last Mmad of a tile takes unitFlag 3, and the Fixpipe needs 3 too."
  zh: "这条 Mmad 会一直等待：先前的 Mmad 已交出这段 L0C，却没有 Fixpipe 将其交还。每个分块只有最后一条 Mmad 的 unitFlag 取 3，Fixpipe 也要取 3。"
unit.wait-first:
  en: "An instruction on %{pipe} waits for unit flags that only this later one flips, which ascope does not simulate. If it is an Mmad that adds to the same tile, the one before it needs unitFlag 2, not 3."
  zh: "%{pipe} 上有一条指令在等待的 unitFlag 要由程序中更靠后的这条指令翻转，ascope 尚未模拟这种写法。如果它是向同一分块累加的 Mmad，它前面那条的 unitFlag 应为 2 而不是 3。"
