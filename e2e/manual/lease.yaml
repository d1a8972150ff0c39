# The lease of the manual's examples. Its parties are fiction.
title: The harbour lease
situation: The ferry's lease ends in June.
rounds: 3
minRounds: 3
topics:
  - id: term
    question: How long is the lease?
    options: { short: Two years, medium: Five years, long: Ten years }
  - id: rent
    question: What is the rent?
    options: { low: A low rent, fair: Last year's rent, high: A high rent }
actors:
  - name: Port Authority
    stance: The quay must be rebuilt.
    scores: { term: { short: 0, medium: 40, long: 60 }, rent: { low: 0, fair: 25, high: 40 } }
    concerns: [{ topic: term, for: long, text: The bank lends only against a long lease. }]
    walkAway: 40
  - name: Ferry Company
    stance: The route barely pays.
    scores: { term: { short: 40, medium: 25, long: 0 }, rent: { low: 60, fair: 40, high: 0 } }
    concerns: [{ topic: rent, for: low, text: Diesel has doubled. }]
    walkAway: 40
