protocol: deliberation
question: Should we move the depot to a site that floods every spring?
answer: "no"
