# Fiction: both firms and every figure are invented. To take a side: dissensus run cartons --play Dairy
title: The carton contract
situation: >-
  A regional dairy buys twelve million milk cartons a year, and its contract ends next month. It is in talks with a
  packaging firm that has just built a second line. Without a deal the dairy stays with its old supplier.
agenda: together
chair: false
rounds: 6
topics:
  - id: price
    question: What does a carton cost?
    range: { from: 40, to: 52, step: 0.5, unit: cents }
  - id: term
    question: How long does the contract run?
    range: { from: 12, to: 48, step: 6, unit: months }
  - id: stock
    question: Who holds the safety stock?
    options: { depot: Stock at the packer's depot, creamery: Stock at the creamery }
actors:
  - name: Dairy
    stance: Milk earns us a few cents a litre, so cartons must be cheap and must never run out.
    style: Plain and quick. Talks in litres and lorries.
    concerns:
      - { topic: price, for: 40, text: "Each cent on a carton costs us 120,000 a year, which is three drivers." }
      - { topic: term, for: 12, text: "The supermarkets retender our milk every spring, and we cannot promise more than they do." }
      - { topic: stock, for: depot, text: "Our only dry store floods whenever the river is high." }
    secrets: [Our old supplier has warned of a rise to 49 cents.]
    scores:
      price: { 40: 60, 52: 0 }
      term: { 12: 12, 48: 0 }
      stock: { depot: 28, creamery: 0 }
    walkAway: [36, 44]
    fallback: Stay with the old supplier, at a higher price.
  - name: Packer
    stance: We borrowed to build the new line, and need steady orders at a price that pays the loan.
    style: Courteous and exact. Comes back to the machines.
    concerns:
      - { topic: price, for: 52, text: "Board has gone up by a fifth since last winter, and we have absorbed all of it." }
      - { topic: term, for: 48, text: "Cutting dies for your carton takes two years to pay back." }
      - { topic: stock, for: creamery, text: "Six weeks of your cartons would fill a third of our depot." }
    secrets: [The bank reviews our loan in March and wants to see a contract of three years.]
    scores:
      price: { 40: 0, 52: 48 }
      term: { 12: 0, 36: 38, 48: 42 }
      stock: { depot: 0, creamery: 10 }
    adjust: [{ when: { price: { below: 43 }, term: { above: 36 } }, add: -15 }]
    walkAway: [42, 50]
    fallback: Run the new line on spot orders.
    traits: dealmaker
injects:
  - round: 3
    to: [Dairy]
    topic: term
    text: The largest supermarket offers to fix its milk order for three years.
    set: { Dairy: { scores: { term: { 12: 12, 36: 9, 48: 0 } } } }
