title: The depot
situation: A haulier must leave its depot by spring. Without a deal it rents a yard by the month.
rounds: 2
rule: majority
topics:
  - { id: site, question: Where does the depot go?, options: { port: A site at the port, town: A site in town } }
  - {
      id: lease,
      question: How long is the lease?,
      options: { short: A lease of two years, long: A lease of ten years },
    }
actors:
  - name: Finance
    stance: We need a low rent and a way out.
    concerns:
      - { topic: site, for: port, text: The port charges half the rent of the town. }
      - { topic: lease, for: short, text: Our largest contract ends in two years. }
    secrets: [The bank has refused us a second loan.]
    scores: { site: { port: 30, town: 0 }, lease: { short: 70, long: 0 } }
    walkAway: 40
  - name: Drivers
    stance: We want to work near our homes, and to stay there.
    traits: hardliner
    concerns:
      - { topic: site, for: town, text: No bus reaches the port before the early shift. }
      - { topic: lease, for: long, text: Nobody buys a house near a depot that may move. }
    scores: { site: { port: 0, town: 75 }, lease: { short: 0, long: 25 } }
    walkAway: 40
  - name: Sales
    stance: Customers want their goods the day that the ship docks.
    traits: dealmaker
    concerns:
      - { topic: site, for: port, text: Most of our loads begin at the quay. }
    scores: { site: { port: 40, town: 0 }, lease: { short: 20, long: 0 } }
injects:
  - { round: 2, to: [Sales], topic: site, text: The port plans to close its gate at night. }
