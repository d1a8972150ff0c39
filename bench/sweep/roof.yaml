# Fiction, model-written, as is its answer.
protocol: deliberation
question: The roof is ugly and leaks on our stock, ruining 5,000 of it each month. A repair is noisy and costs 2,000 once. Should we repair it?
answer: yes
roles: [Finance, Operations, Customers, Legal]
rounds: 0
