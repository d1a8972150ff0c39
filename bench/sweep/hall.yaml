# Fiction, model-written, as is its answer.
protocol: deliberation
question: We expect 400 guests. The hall is beautiful and cheap, and may legally hold 150. Should we book it?
answer: no
roles: [Finance, Operations, Customers, Legal]
rounds: 0
