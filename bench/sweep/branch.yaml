# Fiction, model-written, as is its answer.
protocol: deliberation
question: Our oldest branch has lost 90,000 in each of five years, and its town is emptying. Closing it would cost 10,000. Should we close it?
answer: yes
roles: [Finance, Operations, Customers, Legal]
rounds: 0
