_version: 2

matmul.never-answered:
  en: "The Matmul object waits for ever. Every core of a mixed launch must register it, and each wait needs an asynchronous call that answers it."
  zh: "Matmul 对象会一直等待。Mix 核函数的每个核都必须注册它，且每次等待都要有对应的异步调用。"
