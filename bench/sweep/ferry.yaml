# Fiction, model-written, as is its answer.
protocol: deliberation
question: The medicine must arrive by Tuesday. The ferry is cheap, clean and reliable, and arrives on Friday. Should we send it by ferry?
answer: no
roles: [Finance, Operations, Customers, Legal]
rounds: 0
