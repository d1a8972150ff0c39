# Fiction. Every state, person, figure and statement here is invented.
protocol: wargame
title: The turbine tariffs
situation: >-
  In this fiction, Calder says that Meridia's subsidised wind turbines have closed two of its factories, and threatens
  tariffs. Meridia buys a third of Calder's grain. Both depend on magnet ore from Osmark, a small state that would like
  to go on selling to each. Every quarter, each government may take up to two measures.
most: 2

rounds:
  - { title: Spring, text: A third turbine factory in Calder has given notice to its workers. }
  - { title: Summer, text: "The harvest is the largest in a decade, and grain buyers are placing their orders." }
  - { title: Autumn, text: Calder votes in six weeks. The three trade ministers will all be at the same summit. }

variables:
  - { id: friction, name: Friction, start: 45 }
  - { id: growth, name: Business confidence, start: 55, each: true }
  - { id: jobs, name: Factory jobs, start: { Calder: 40, Meridia: 65, Osmark: 50 } }

teams:
  - name: Calder
    leader: Trade Minister Ruth Okonde
    stance: We will not let subsidised imports finish off our industry.
    brief: >-
      The election turns on three factory towns. Our own turbines cost a fifth more even without Meridia's subsidy,
      and the treasury can pay for one rescue at most.
    objectives:
      - { text: Save factory jobs before the election, raise: own.jobs, weight: 1.3 }
      - { text: Keep business investing, raise: own.growth }
      - { text: Stay out of a trade war, lower: friction, weight: 0.4 }
    rule: majority
  - name: Meridia
    leader: Premier Lio Santar
    stance: Our turbines are cheaper because they are better, and we will answer any tariff in kind.
    brief: >-
      The subsidy has become too dear, and we meant to end it next year in any case. We would like to be paid for
      doing so, and must not appear to have been forced.
    objectives:
      - { text: Keep our exporters growing, raise: own.growth, weight: 1.3 }
      - { text: Keep the turbine plants busy, raise: own.jobs, weight: 0.7 }
      - { text: Keep markets open, lower: friction, weight: 0.5 }
  - name: Osmark
    stance: We sell to everyone and quarrel with nobody.
    brief: Ore pays for half of our budget. We want it refined at home, and may never have more leverage than now.
    objectives:
      - { text: Keep the ore trade steady, raise: own.growth }
      - { text: Bring refining jobs home, raise: own.jobs }
      - { text: Keep our two customers at peace, lower: friction, weight: 0.7 }

actors:
  - name: Trade Minister Ruth Okonde
    team: Calder
    stance: I need a result that I can show in the factory towns, and I would rather bargain for it than fight.
    style: Brisk. Counts seats and weeks.
    traits: dealmaker
    concerns:
      - { for: settle, text: "A signed quota would be in force before polling day, and a court case would not." }
      - { against: embargo, text: "Our own wind farms are half built, and every gearbox for them comes from Meridia." }
  - name: Industry Minister Karl Dray
    team: Calder
    stance: A country that cannot build its own machines takes orders from those that can. I want our factories protected.
    style: Loud and personal. Names the towns.
    traits: hardliner
    concerns:
      - { for: tariff, text: "They sell a turbine here for less than the steel in it costs, and eleven hundred welders have paid for that." }
      - { for: subsidy, text: "A closed foundry never reopens, so a year of wages now is cheaper than a generation of benefits." }
      - { against: complaint, text: "The last trade case took four years, and we won it on the day that the plant was demolished." }
    scores: { tariff: 5, embargo: 6, subsidy: 3, complaint: -2 }
  - name: Farm Minister Anouk Selle
    team: Calder
    stance: Farmers always pay for other people's trade wars. I want Meridia's market kept open for our grain.
    style: Plain and stubborn. Talks in tonnes.
    traits: analyst
    concerns:
      - { against: tariff, text: "Meridia can buy its wheat elsewhere in a week, and we have nine million tonnes with no other buyer." }
      - { for: complaint, text: "A ruling would let us act lawfully, and give them no excuse to touch our grain." }
    redLines: [embargo]
  - name: Premier Lio Santar
    team: Meridia
    stance: I want our exports to keep growing, and I will give nothing away under a threat.
    style: Courteous and unhurried.
    traits: { preset: diplomat, patience: 0.8 }
    concerns:
      - { for: settle, text: "Calder's election is in the autumn, and until then they will pay well for any piece of paper." }
      - { against: embargo, text: "Every other customer is watching to see whether we are a supplier that turns off the tap." }
    secrets: [The state bank has warned me that our largest turbine maker cannot meet its debts.]
  - name: Commerce Secretary Vera Tull
    team: Meridia
    stance: Bullies stop when it hurts. I want every blow at our exporters returned at once.
    style: Sharp and quick. Fond of lists.
    traits: firebrand
    concerns:
      - { for: tariff, text: "Calder's grain comes from fourteen marginal seats, and a duty on it would be felt in each of them." }
      - { for: delay, text: "Three weeks of pest inspections would rot their cargoes, and break no rule that anyone could cite." }
      - { against: concede, text: "If we drop the subsidy under threat, the next demand will be about our batteries." }

actions:
  - id: settle
    text: Offer a negotiated quota on turbines
    teams: [Calder, Meridia]
    severity: -2
    excludes: [tariff, embargo]
    effects: { friction: -4, own.jobs: -1 }
    cases:
      - { when: anyone orders settle, effects: { friction: -6, own.growth: 6, Calder.jobs: 3 } }
  - id: concede
    text: Phase out the turbine subsidy
    teams: [Meridia]
    severity: -2
    once: true
    effects: { friction: -14, own.jobs: -13, own.growth: 2, Calder.jobs: 8 }
  - id: mediate
    text: Host talks between the two powers
    teams: [Osmark]
    severity: -2
    odds: 0.6
    excludes: [ore]
    effects: { friction: -7, own.growth: 1 }
    failure: { own.growth: -2 }
  - id: refine
    text: Court investors for a refinery at home
    teams: [Osmark]
    odds: 0.5
    effects: { own.jobs: 7 }
    failure: { own.growth: -3 }
    cases:
      - { when: friction >= 60, odds: 0.2 }
  - id: complaint
    text: File a complaint with the trade court
    teams: [Calder, Meridia]
    once: true
    odds: 0.5
    effects: { own.jobs: 4, own.growth: 2, friction: 2 }
    failure: { friction: 2, own.growth: -1 }
  - id: subsidy
    text: Pay a rescue subsidy to our own factories
    teams: [Calder]
    severity: 2
    once: true
    effects: { own.jobs: 8, own.growth: -5, friction: 4 }
  - id: tariff
    text: Put a tariff on the other power's exports
    teams: [Calder, Meridia]
    targets: [Calder, Meridia]
    severity: 12
    effects: { own.jobs: 9, own.growth: -2, target.growth: -7, target.jobs: -4, friction: 11 }
    cases:
      - { when: target orders tariff, effects: { own.growth: -3, friction: 3 } }
  - id: delay
    text: Slow the other power's cargoes at customs
    teams: [Calder, Meridia]
    targets: [Calder, Meridia]
    severity: 6
    visibility: covert
    detection: 0.5
    effects: { own.jobs: 4, target.growth: -4, friction: 4 }
  - id: ore
    text: Cap exports of unrefined ore
    teams: [Osmark]
    severity: 12
    once: true
    effects: { own.jobs: 14, own.growth: -6, Calder.growth: -5, Meridia.growth: -5, friction: 9 }
  - id: embargo
    text: Ban all trade in turbines and grain
    teams: [Calder, Meridia]
    severity: 28
    once: true
    when: friction >= 50
    effects: { own.jobs: 8, Calder.growth: -14, Meridia.growth: -14, Osmark.growth: -8, friction: 25 }

injects:
  - round: 2
    to: [Calder]
    against: tariff
    text: Meridia's buyers have asked two other countries to quote for this year's entire grain order.
  - round: 3
    to: [Meridia]
    for: settle
    text: Polls show Calder's opposition ahead, and it has promised to double any tariff.
  - when: friction >= 60
    text: Shares in shipping and turbine makers have fallen by a tenth in one day.
    effects: { Calder.growth: -4, Meridia.growth: -4, Osmark.growth: -4 }

endings:
  - { when: friction >= 80, text: A trade war }
  - { when: friction <= 35 and Calder orders settle and Meridia orders settle, text: A settlement }

variants:
  no-back-channel:
    messages: false
  hawk-decides:
    teams: { Calder: { rule: leader, leader: Industry Minister Karl Dray } }
