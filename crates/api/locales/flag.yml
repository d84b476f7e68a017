_version: 2

flag.exhausted:
  en: "All 8 ids of the event %{event} are in use. Queues of one position can have 8 buffers between them."
  zh: "%{event} 事件的 8 个 eventID 已用尽。同一位置的所有队列合计最多使用 8 个缓冲区。"
