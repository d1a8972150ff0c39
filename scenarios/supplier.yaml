# Fiction. Every person, firm, figure, incident and statement here is invented.
title: The battery contract
situation: >-
  In this fiction, Larkspoke Cycles buys sixty thousand battery packs a year from Tessary Cells at two hundred dollars
  each. The contract ends next month, and lithium has become dearer. Without a new one, the bicycle line stops in
  spring and the battery plant loses its largest customer.
rule: unanimous
chair: { name: Mediator, style: Patient and plain. Looks for what each side can spare. }
rounds: 2

topics:
  - id: price
    question: What happens to the price of a battery pack?
    options:
      freeze: A price freeze on battery packs
      index: A battery price that tracks lithium
      rise: A twelve percent price rise
  - id: term
    question: How long does the buyer commit for?
    options:
      quarterly: Quarterly orders with no commitment
      two: A two-year contract with minimum orders
      five: A five-year exclusive contract

actors:
  - name: Noor Haverlund
    stance: >-
      I cannot pay a cent more. I buy parts for Larkspoke Cycles, and next year's bicycles are already priced in the
      catalogue. Batteries change fast, so I want to stay free to switch suppliers at short notice.
    style: Cool and clipped. Mentions other offers, and lets silences do the work.
    statements:
      - { text: Loyalty is a line in the quotation., source: "Invented: supplier day" }
      - { text: The catalogue went to print in August., source: "Invented: opening letter" }
    concerns:
      - { topic: price, for: freeze, text: "Our catalogue is printed and we clear ninety dollars a bicycle, so a price freeze is what keeps the line running." }
      - { topic: price, against: rise, text: "Lithium is a fifth of your cost, so a twelve percent rise is mostly profit wearing a miner's helmet." }
      - { topic: price, against: index, text: "Lithium tripled and halved within two years, and a price that tracks it turns my budget into a lottery ticket." }
      - { topic: term, for: quarterly, text: "Sodium batteries are coming at a third less, and quarterly orders leave me free to buy them the day they work." }
      - { topic: term, against: five, text: "Our last exclusive contract left us with one supplier, one factory fire and eleven weeks without a bicycle to sell." }
    secrets: [The only other supplier's samples failed the fire test.]
    positions: { price: freeze, term: quarterly }
    scores:
      price: { freeze: 70, index: 35, rise: 0 }
      term: { quarterly: 30, two: 18, five: 0 }
    walkAway: 50
    redLines: { price: [rise] }
    fallback: Buy on the spot market and delay the spring range.
    traits: { assertiveness: 0.7, openness: 0.4, conformity: 0.05, patience: 0.75, risk: 0.6 }
    trust: { Matteo Quillfeld: { price: 0.3, term: 0.6 } }

  - name: Matteo Quillfeld
    stance: >-
      I need a partner who stays. I own Tessary Cells, and my costs have jumped, so the packs must sell for a good deal
      more. Above all I need many years of guaranteed orders to finance a new production line.
    style: Warm, voluble and easily wounded. A family owner who knows every worker's name.
    statements:
      - { text: My father sold your founder her first battery., source: "Invented: anniversary dinner" }
      - { text: In nine years not one of our packs has caught fire., source: "Invented: sales brochure" }
    concerns:
      - { topic: price, for: rise, text: "I have held my price for three years while lithium and wages climbed, and twelve percent merely lets my family breathe again." }
      - { topic: price, against: freeze, text: "A price freeze protects your printed catalogue while I lose four dollars on every pack that leaves my factory." }
      - { topic: term, for: five, text: "With a five-year contract the bank lends me eight million for a second factory line, and your packs get lighter and safer." }
      - { topic: term, against: quarterly, text: "Quarterly orders mean that every ninety days I tell two hundred workers I am unsure about their jobs." }
      - { topic: term, against: two, text: "A two-year contract ends just as the new line starts running, and leaves me alone with the loan." }
    secrets: [The new line would cut his cost per pack by a fifth.]
    positions: { price: rise, term: five }
    scores:
      price: { rise: 35, index: 22, freeze: 0 }
      term: { five: 65, two: 32, quarterly: 0 }
    walkAway: 50
    redLines: { term: [quarterly] }
    fallback: Retool the plant for scooter batteries.
    traits: { assertiveness: 0.55, openness: 0.6, conformity: 0.25, patience: 0.4, risk: 0.3 }

variants:
  rival-bid:
    actors:
      - name: Noor Haverlund
        walkAway: 72
        secrets: [A rival supplier has passed the fire test and offers today's price for two years.]
        fallback: Sign with the rival supplier.
