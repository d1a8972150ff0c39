# Fiction, model-written, as is its answer.
protocol: deliberation
question: A famous customer offers 8 a chair for a large order, and will never buy again. Each chair costs us 20 to make. Should we accept?
answer: no
roles: [Finance, Operations, Customers, Legal]
rounds: 0
