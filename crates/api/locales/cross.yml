_version: 2

cross.scalar:
  en: "CrossCoreSetFlag cannot be set on the scalar pipe. Name the pipe whose work the other core waits for."
  zh: "CrossCoreSetFlag 不支持 PIPE_S。请指定其他核需要等待的那条流水。"
