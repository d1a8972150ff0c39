# Fiction: both people, the firm and every figure are invented.
# The first of three cases to practise on. The student's seat is the first: dissensus run salary --play Imke
title: The job offer
situation: >-
  In this fiction, Fennwick Freight has chosen Imke Dalgaard to lead its route planning, after four months of searching.
  She meets her future manager to settle the terms. Similar posts in the city pay between 64,000 and 80,000 euros.
agenda: together
chair: false
rounds: 2
topics:
  - id: salary
    question: What is the yearly salary?
    range: { from: 60000, to: 84000, step: 1000, unit: euros }
  - id: home
    question: How much of the week is worked from home?
    options: { none: Every day in the office, one: One day at home, three: Three days at home }
  - id: start
    question: When does the job start?
    options: { march: A start in March, may: A start in May, july: A start in July }
actors:
  - name: Imke Dalgaard
    stance: I want this job, at a salary that matches what I will save you, and with room for a life outside it.
    style: Friendly and exact. Brings figures.
    concerns:
      - { topic: salary, for: 84000, text: "My routing system cut my last employer's fuel bill by nine percent, and yours is three times as large." }
      - { topic: salary, against: 60000, text: "You are asking me to lead four people, and team leads in this city earn up to 80,000." }
      - { topic: home, for: three, text: "The depot is eighty minutes from my door, and I build better models in a quiet room." }
      - { topic: start, for: july, text: "I would like to hand over my present work properly." }
    secrets:
      - My only other job offer has been withdrawn.
      - My present employer is closing my department.
    scores:
      salary: { 60000: 0, 84000: 60 }
      home: { none: 0, one: 12, three: 30 }
      start: { march: 0, may: 6, july: 10 }
    walkAway: 35
    fallback: Freelance from home for about 62,000 a year, and keep looking.
  - name: Tobias Renner
    stance: We want you here soon, on terms that I can defend to finance and to the rest of the team.
    style: Genial and unhurried. Blames the finance department.
    concerns:
      - { topic: salary, for: 60000, text: "Two planners with ten years here earn less than 65,000, and they will hear what you get." }
      - { topic: salary, against: 84000, text: "Freight margins are three percent, and finance reads every line of my budget." }
      - { topic: home, for: none, text: "Dispatchers trust a planner whom they have seen at six in the morning." }
      - { topic: start, for: march, text: "Our largest customer retenders in June, and the new routes must be running by then." }
    secrets:
      - The second candidate has taken another job.
      - Finance has already approved more than the advertised range for someone who starts in March.
    scores:
      salary: { 60000: 54, 84000: 0 }
      home: { none: 10, one: 8, three: 0 }
      start: { march: 36, may: 14, july: 0 }
    walkAway: 45
    fallback: Hire a consultant for the tender, and search again in autumn.
    traits: { assertiveness: 0.6, openness: 0.6, patience: 0.55 }
