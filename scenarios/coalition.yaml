# Fiction: the city, its parties, their leaders and every figure are invented.
# The last of three cases to practise on. The student's seat is the first: dissensus run coalition --play Sunniva
title: The Varnholm coalition
situation: >-
  In this fiction, no party has won the city of Varnholm. Four leaders have until midnight to agree on a programme, or
  there will be a new election. A majority needs the Civic Union, the Green List and at least one of the two small parties.
agenda: together
chair: false
rule: all-but-one
rounds: 2
turns: 24
topics:
  - id: tram
    question: What becomes of the planned tram?
    options: { full: The whole tram line, half: A tram as far as the hospital, buses: Express buses and no tram }
  - id: homes
    question: Where are four thousand homes built?
    options: { docks: Homes on the old docks, meadow: Homes on the north meadow, infill: Homes in the suburbs' gaps }
  - id: tax
    question: By how much does the property tax rise?
    range: { from: 0, to: 8, step: 1, unit: percent }
  - id: finance
    question: Who runs the finance department?
    options: { union: Finance for the Civic Union, green: Finance for the Green List, workers: Finance for the Workers' Party }
  - id: centre
    question: May cars enter the old town?
    options: { closed: An old town without cars, weekends: Car-free weekends, open: An old town open to cars }
actors:
  - name: Sunniva Brandt
    stance: I lead the Green List. We doubled our vote on the tram and a city that breathes, and we will not govern as decoration.
    style: Direct and quick. Names the streets that she means.
    veto: true
    concerns:
      - { topic: tram, for: full, text: "The state pays sixty percent of the whole line, and that grant lapses in December." }
      - { topic: homes, against: meadow, text: "The north meadow takes the river's floods, which would otherwise reach the station." }
      - { topic: tax, for: 8, text: "A programme without money is a press release." }
      - { topic: finance, for: green, text: "Every green promise of the last ten years died in the finance department." }
      - { topic: centre, for: closed, text: "Two schools in the old town breathe the worst air in the region." }
    secrets:
      - My party has no money for another election campaign.
      - We have nobody who is able to run the finance department.
    scores:
      tram: { full: 42, half: 20, buses: 0 }
      homes: { docks: 14, infill: 18, meadow: 0 }
      tax: { 0: 0, 8: 16 }
      finance: { green: 8, workers: 4, union: 0 }
      centre: { closed: 16, weekends: 8, open: 0 }
    walkAway: 42
    fallback: Lead the opposition, and fight a new election.
  - name: Casimir Holt
    stance: I lead the Civic Union, the largest party. Varnholm must live within its means, and remain a place to do business.
    style: Smooth and paternal. Speaks as if he were mayor already.
    veto: true
    concerns:
      - { topic: tram, for: buses, text: "Buses can run next spring, and a tram means five years of trenches." }
      - { topic: homes, for: meadow, text: "The meadow is flat and ours, and builders could start tomorrow." }
      - { topic: tax, for: 0, text: "I promised on every doorstep that the tax would stay where it is." }
      - { topic: finance, for: union, text: "The largest party answers for the budget, so it must write it." }
      - { topic: centre, for: open, text: "A third of the old town's shops are one bad winter from closing." }
    secrets:
      - My party will replace me unless I bring home the finance department.
      - Our largest donors own land along the tram line.
    scores:
      tram: { full: 0, half: 5, buses: 10 }
      homes: { docks: 8, infill: 0, meadow: 12 }
      tax: { 0: 28, 8: 0 }
      finance: { union: 38, workers: 6, green: 0 }
      centre: { closed: 0, weekends: 8, open: 12 }
    walkAway: 58
    fallback: Stay on as caretaker, and fight a new election.
    traits: { assertiveness: 0.75, openness: 0.3, patience: 0.8 }
  - name: Dunja Petrak
    stance: I lead the Workers' Party. People who clean this city cannot afford to live in it, and that comes first.
    style: Blunt and impatient. Tells of one tenant at a time.
    concerns:
      - { topic: homes, for: docks, text: "The city owns the docks, so there we set the rents." }
      - { topic: tram, for: half, text: "Night nurses need the tram, and the villas beyond the hospital do not." }
      - { topic: tax, for: 8, text: "Those whose houses doubled in value can spare a little of it." }
      - { topic: finance, for: workers, text: "Somebody who has lived on a wage should hold the purse for once." }
    secrets: [Our members have voted to join any coalition that builds on the docks.]
    scores:
      tram: { full: 12, half: 16, buses: 0 }
      homes: { docks: 46, infill: 10, meadow: 0 }
      tax: { 0: 0, 8: 16 }
      finance: { workers: 16, green: 4, union: 0 }
      centre: { closed: 0, weekends: 3, open: 6 }
    walkAway: 55
    fallback: Campaign against the others as a landlords' coalition.
    traits: { assertiveness: 0.7, openness: 0.5, patience: 0.4 }
  - name: Leopold Aas
    stance: I lead the Suburbs' Alliance. My voters pay for this city, drive into it, and want their gardens left alone.
    style: Folksy and stubborn. Threatens to go home.
    concerns:
      - { topic: homes, against: infill, text: "People saved for thirty years for a garden with no block of flats above it." }
      - { topic: centre, for: open, text: "A pensioner from Eastfield cannot cycle to her doctor." }
      - { topic: tax, for: 0, text: "A house is no income, and half my voters live on a pension." }
      - { topic: tram, for: buses, text: "A bus can turn into our streets, and rails never will." }
    secrets: [Our own poll says that we would lose every seat in a new election.]
    scores:
      tram: { full: 6, half: 0, buses: 12 }
      homes: { docks: 30, infill: 0, meadow: 26 }
      tax: { 0: 24, 8: 0 }
      finance: { union: 6, workers: 0, green: 0 }
      centre: { closed: 0, weekends: 18, open: 28 }
    walkAway: 56
    redLines: { homes: [infill] }
    fallback: Stay out, and oppose every building site.
    traits: { assertiveness: 0.5, openness: 0.3, patience: 0.7 }
