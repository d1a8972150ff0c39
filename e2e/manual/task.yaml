protocol: deliberation
question: Should we mend the roof before winter?
answer: "yes"
