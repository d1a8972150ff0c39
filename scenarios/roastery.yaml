# Fiction: both people, their firms and every figure are invented.
# The second of three cases to practise on. The student's seat is the first: dissensus run roastery --play Odile
title: The coffee contract
situation: >-
  In this fiction, Marrow Lane runs nineteen cafés and buys sixty tonnes of roasted coffee a year. Its buyer meets the
  owner of Kestrel Roasters, whose blend won the cafés' blind tasting. Five terms are open, and they are signed together.
agenda: together
chair: false
rounds: 2
turns: 14
topics:
  - id: price
    question: What does a kilo cost?
    range: { from: 14, to: 22, step: 0.5, unit: euros }
  - id: term
    question: How long does the contract run?
    options: { one: A one-year contract, two: A two-year contract, three: A three-year contract }
  - id: payment
    question: When are invoices paid?
    options: { fast: Payment in 14 days, usual: Payment in 30 days, slow: Payment in 60 days }
  - id: delivery
    question: How is the coffee delivered?
    options: { depot: Monthly delivery to one depot, cafes: Weekly delivery to each café }
  - id: label
    question: Whose name is on the bags and the menus?
    options: { house: The cafés' own label, joint: A joint label }
actors:
  - name: Odile Marchetti
    stance: I buy for Marrow Lane. I need fresh coffee in every café, at a price that keeps a cup affordable, without tying our hands.
    style: Brisk and good-humoured. Counts in cups.
    concerns:
      - { topic: price, for: 14, text: "Sixty tonnes makes us your largest customer, and each euro on a kilo costs us two baristas." }
      - { topic: term, for: one, text: "Tastes change, and we have never bought from you before." }
      - { topic: payment, for: slow, text: "We are fitting out three new cafés, and the builders are paid first." }
      - { topic: delivery, for: cafes, text: "Our cafés have a cupboard each, and month-old beans are what customers complain of." }
      - { topic: label, for: joint, text: "Customers ask who roasts our coffee, and a name answers them." }
    secrets:
      - Our present roaster has given us notice.
      - Our depot is being sold.
    scores:
      price: { 14: 44, 22: 0 }
      term: { one: 8, two: 5, three: 0 }
      payment: { fast: 0, usual: 4, slow: 8 }
      delivery: { depot: 0, cafes: 30 }
      label: { house: 0, joint: 10 }
    walkAway: 42
    fallback: Buy a wholesaler's blend at 20 euros a kilo, delivered to the cafés.
  - name: Anselm Okoro
    stance: I own Kestrel Roasters. Good coffee has a price, and I need a customer whom I can plan around.
    style: Slow, proud and courteous. Talks about the farms, and does not like to be hurried.
    concerns:
      - { topic: price, for: 22, text: "Green coffee has risen by a third in two harvests, and I will not squeeze my growers." }
      - { topic: term, for: three, text: "I contract with the farms three harvests ahead, and carry that risk alone." }
      - { topic: payment, for: fast, text: "I pay for beans five months before I roast them." }
      - { topic: delivery, for: depot, text: "Nineteen stops a week is a van and a driver." }
      - { topic: label, for: joint, text: "People should know whose work they are drinking." }
    secrets:
      - The bank will finance a second roaster only against a contract of three years.
      - Our vans already pass most of the cafés half empty.
    scores:
      price: { 14: 0, 22: 40 }
      term: { one: 0, two: 12, three: 26 }
      payment: { fast: 20, usual: 12, slow: 0 }
      delivery: { depot: 8, cafes: 0 }
      label: { house: 0, joint: 6 }
    walkAway: 58
    fallback: Keep to small shops, and put off the second roaster.
    traits: { assertiveness: 0.6, openness: 0.4, patience: 0.75 }
