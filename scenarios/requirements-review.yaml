# Fiction. Every person, firm, figure, incident and statement here is invented.
title: Requirements review for the call summariser
situation: >-
  In this fiction, Fennick Software is adding automatic summaries to its customers' sales calls. Its trade show is in
  ten weeks. Product, engineering, legal and finance must all sign the requirements today, or the feature drops off
  this year's plan.
rule: unanimous
chair: { name: Programme Manager, style: Brisk and friendly. Wants a decision and an owner. }
rounds: 2

topics:
  - id: scope
    question: What ships at the trade show?
    options:
      full: A full launch to every customer
      beta: A private beta for twenty customers
      demo: A stage demo with the launch postponed
  - id: audio
    question: How long are call recordings kept?
    options:
      forever: A permanent archive of call recordings
      month: Thirty days of storage for recordings
      erase: Instant deletion of every recording

actors:
  - name: Tamsin Okereke
    stance: >-
      Customers are leaving for want of this. I head product, and everyone should have the feature on the day of the
      show. We should keep all the audio, since searching old calls is what they will pay for next.
    style: Enthusiastic storyteller. Always has a customer who rang this morning.
    statements:
      - { text: A roadmap is not something a customer can use., source: "Invented: planning meeting" }
      - { text: We lose on this one feature every week., source: "Invented: sales review" }
    concerns:
      - { topic: scope, for: full, text: "We lost eleven deals last quarter over this one feature, and a full launch wins back the next eleven." }
      - { topic: scope, against: demo, text: "We showed a stage demo last year too, and a customer rang this morning to ask whether we were joking." }
      - { topic: scope, against: beta, text: "A beta for twenty customers tells the other three thousand that they are second class, just as their renewals arrive." }
      - { topic: audio, for: forever, text: "One customer won a million-dollar dispute with a two-year-old recording, and an archive makes that our best selling point." }
      - { topic: audio, against: erase, text: "With instant deletion, a salesperson who doubts a summary has lost the only recording that could settle it." }
    secrets: [She has already promised the feature in writing to the largest customer.]
    positions: { scope: full, audio: forever }
    scores:
      scope: { full: 70, beta: 45, demo: 0 }
      audio: { forever: 30, month: 18, erase: 0 }
    walkAway: 45
    redLines: { scope: [demo] }
    fallback: Resell a partner's summariser.
    traits: { assertiveness: 0.85, openness: 0.55, conformity: 0.3, patience: 0.25, risk: 0.8 }

  - name: Radek Villiard
    stance: >-
      It works until real users arrive. I lead engineering, and I want a handful of friendly users before the crowd. I need
      the audio for a few weeks to trace bugs, and after that it is a liability.
    style: Laconic and sceptical. Gives error rates and recalls old outages.
    statements:
      - { text: Ten weeks is an estimate of the meeting and not of the work., source: "Invented: design review" }
      - { text: I cannot fix what I cannot replay., source: "Invented: incident report" }
    concerns:
      - { topic: scope, for: beta, text: "The model invents a price in one summary out of twelve, and twenty beta customers will help us fix that quietly." }
      - { topic: scope, against: full, text: "Our last full launch took the service down for nineteen hours, and this feature carries ten times the load." }
      - { topic: audio, for: month, text: "Nearly every bug report arrives within three weeks, so thirty days of recordings lets me replay the failure and fix it." }
      - { topic: audio, against: erase, text: "Instant deletion leaves me debugging a wrong summary from the customer's memory, which has an error rate of its own." }
      - { topic: audio, against: forever, text: "A permanent archive is the biggest target we could build, and I have one security engineer to guard it." }
    secrets: [The only engineer who understands the audio pipeline is interviewing elsewhere.]
    positions: { scope: beta, audio: month }
    scores:
      scope: { beta: 60, demo: 45, full: 0 }
      audio: { month: 40, forever: 18, erase: 5 }
    walkAway: 55
    fallback: Spend the quarter on the database migration.
    traits: { assertiveness: 0.4, openness: 0.65, conformity: 0.1, patience: 0.7, risk: 0.2 }
    trust: { Tamsin Okereke: { scope: 0.3 } }

  - name: Philippa Desrosne
    stance: >-
      The other person on the call never agreed to this. I am the company's lawyer. No customer should use the feature
      until consent is sorted out, and we should hold people's voices for no time at all.
    style: Precise and icy. Argues as though cross-examining a witness.
    statements:
      - { text: Whatever we keep will one day be read aloud in court., source: "Invented: legal briefing" }
      - { text: A trade show is not a legal basis., source: "Invented: email to product" }
    concerns:
      - { topic: scope, for: demo, text: "A stage demo uses actors who have signed a release, and it buys me four months to get consent right." }
      - { topic: scope, against: full, text: "A full launch records callers in eleven states that demand consent, at five thousand dollars in damages for each call." }
      - { topic: audio, for: erase, text: "A deleted recording is safe from every thief and every subpoena, so instant deletion is the best defence I can offer." }
      - { topic: audio, against: forever, text: "A competitor kept a permanent archive, lost four million recordings in one breach, and settled for a year's revenue." }
    secrets: [The privacy regulator has already sent an informal letter of inquiry.]
    positions: { scope: demo, audio: erase }
    scores:
      scope: { demo: 35, beta: 24, full: 0 }
      audio: { erase: 65, month: 35, forever: 0 }
    walkAway: 55
    redLines: { audio: [forever] }
    fallback: Put her objection to the board in writing.
    traits: { assertiveness: 0.6, openness: 0.3, conformity: 0.05, patience: 0.9, risk: 0.05 }
    trust: { Radek Villiard: 0.75 }

  - name: Gus Amberlain
    stance: >-
      This has to earn money this year. I run finance, so I want every account paying for the feature as early as
      possible. Storing audio is a bill that only grows, and I would rather pay none of it.
    style: Jovial and thrifty. Turns everything into salaries and household budgets.
    statements:
      - { text: A free trial is a gift with my name on the receipt., source: "Invented: budget review" }
      - { text: Storage is a puppy. It grows., source: "Invented: board meeting" }
    concerns:
      - { topic: scope, for: full, text: "A full launch at twelve dollars a seat brings in two million this year, which pays for the whole engineering floor." }
      - { topic: scope, against: demo, text: "A stage demo means paying nine engineers for a year to produce four minutes of theatre and zero invoices." }
      - { topic: audio, for: erase, text: "Instant deletion saves forty thousand dollars a month in storage, and that is three salaries back in my pocket." }
      - { topic: audio, against: forever, text: "A permanent archive is a mortgage that grows every month, and by year three it eats the feature's whole margin." }
    secrets: [The bank's loan terms are breached if revenue stays flat.]
    positions: { scope: full, audio: erase }
    scores:
      scope: { full: 55, beta: 28, demo: 0 }
      audio: { erase: 45, month: 30, forever: 0 }
    walkAway: 50
    fallback: Freeze hiring until spring.
    traits: { assertiveness: 0.55, openness: 0.6, conformity: 0.5, patience: 0.45, risk: 0.5 }
