# Fiction, model-written, as is its answer.
protocol: deliberation
question: A new oven costs 4,000 and would save us 3,000 a year. It will last ten years. Should we buy it?
answer: yes
roles: [Finance, Operations, Customers, Legal]
rounds: 0
