# Fiction, model-written, as is its answer.
protocol: deliberation
question: A delivery van costs 30,000 and would save us 2,000 a year. It will last five years. Should we buy it?
answer: no
roles: [Finance, Operations, Customers, Legal]
rounds: 0
