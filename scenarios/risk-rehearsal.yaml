# Fiction. Every person, firm, figure, incident and statement here is invented.
title: Rehearsing the launch of instant loans
situation: >-
  In this fiction, Quillon Bank plans to launch loans that a model approves or refuses in ten seconds. Before the board
  decides, its product chief faces a regulator, a competitor, a customer and a campaigner for the public. Unless four
  of the five, including the regulator, accept the terms, the launch goes to a formal inquiry.
rule: all-but-one
chair: { name: Risk Officer, style: Calm and practical. Asks what could go wrong. }
rounds: 2

topics:
  - id: launch
    question: How widely should instant loans launch?
    options:
      national: A national launch this spring
      pilot: A six-month pilot in one city
      audit: A freeze until an outside audit
  - id: refusals
    question: What does a refused borrower get?
    options:
      human: A human review of every refusal
      reasons: An automatic letter giving the reasons
      final: A final refusal with no explanation

actors:
  - name: Corin Ashgrove
    stance: >-
      Speed is the whole product. I run lending at Quillon Bank, and I need every customer in the country before our rivals
      wake up. Once the model has decided, the matter should be closed, because explanations teach fraudsters.
    style: Upbeat and impatient. Talks in deadlines and customer numbers.
    statements:
      - { text: Nobody should wait nine days to hear about a boiler., source: "Invented: press briefing" }
      - { text: We will be first or we will be fourth., source: "Invented: staff meeting" }
    concerns:
      - { topic: launch, for: national, text: "Two million people will go to payday lenders this spring, and a national launch gives them a loan at a tenth of the price." }
      - { topic: launch, against: pilot, text: "A pilot in one city hands our rivals six months to copy us, and tells us little about the rest of the country." }
      - { topic: launch, against: audit, text: "The last outside audit took fourteen months, and by the end the model it approved was already obsolete." }
      - { topic: refusals, for: final, text: "Fraud rings apply a thousand times to learn our rules, and a silent refusal keeps them guessing." }
      - { topic: refusals, against: human, text: "Human review of every refusal needs four hundred clerks, which wipes out the entire profit on a small loan." }
    secrets: [The model was never tested on self-employed applicants.]
    positions: { launch: national, refusals: final }
    scores:
      launch: { national: 55, pilot: 30, audit: 0 }
      refusals: { final: 45, reasons: 32, human: 5 }
    walkAway: 55
    redLines: { launch: [audit] }
    fallback: Sell the model to a lender abroad.
    traits: { assertiveness: 0.85, openness: 0.4, conformity: 0.2, patience: 0.2, risk: 0.8 }
    trust: { Lucan Ferreby: 0.15 }

  - name: Odile Nakamba
    stance: >-
      Evidence comes before scale. I am the regulator, and I want new credit products tried on a small group that I can
      watch. The law entitles each rejected applicant to be told why, in writing.
    style: Formal and exact. Cites cases and dates, never raises her voice.
    statements:
      - { text: The computer is not a defence known to the law., source: "Invented: enforcement notice" }
      - { text: I prefer my mistakes small and early., source: "Invented: committee hearing" }
    concerns:
      - { topic: launch, for: pilot, text: "A pilot of five thousand loans shows us the real default rate while every mistake is still small enough to repay." }
      - { topic: launch, against: national, text: "The last national launch of an untested loan ended with ninety thousand borrowers in arrears and eight years of compensation claims." }
      - { topic: refusals, for: reasons, text: "A letter giving the reasons lets a borrower correct the record, and one credit file in five contains an error." }
      - { topic: refusals, against: final, text: "A silent refusal hides discrimination as well as it hides your rules, and we fined a lender thirty million for exactly that." }
    secrets: [She has only two staff who can examine a model.]
    positions: { launch: pilot, refusals: reasons }
    scores:
      launch: { pilot: 45, audit: 35, national: 5 }
      refusals: { reasons: 55, human: 50, final: 0 }
    walkAway: 60
    redLines: { refusals: [final] }
    veto: true
    fallback: Open a formal inquiry.
    traits: { assertiveness: 0.5, openness: 0.5, conformity: 0.05, patience: 0.9, risk: 0.1 }

  - name: Lucan Ferreby
    stance: >-
      Lending is a matter of judgement. I run the rival bank, with three hundred branches. Quillon should wait until
      independent experts have examined its machine, and a real person should look at everyone it turns down.
    style: Silky and patronising. Old-school banker who wraps each attack in a compliment.
    statements:
      - { text: We have known our customers for a hundred and forty years., source: "Invented: annual report" }
      - { text: One bank's accident is every bank's bad name., source: "Invented: industry dinner" }
    concerns:
      - { topic: launch, for: audit, text: "Our own models spent a year under outside audit, and a bank as clever as Quillon will surely enjoy the same examination." }
      - { topic: launch, against: national, text: "A national launch means one faulty model makes the same mistake two million times, and every bank shares the disgrace." }
      - { topic: refusals, for: human, text: "My branch managers overturn one automatic refusal in six on review, and those borrowers repay beautifully." }
      - { topic: refusals, against: reasons, text: "An automatic letter is a charming way to slam a door, since the borrower still has only a machine to argue with." }
    secrets: [His own instant loan is nine months from ready.]
    positions: { launch: audit, refusals: human }
    scores:
      launch: { audit: 70, pilot: 45, national: 0 }
      refusals: { human: 30, reasons: 10, final: 0 }
    walkAway: 60
    fallback: Brief the press against Quillon.
    traits: { assertiveness: 0.6, openness: 0.15, conformity: 0.3, patience: 0.75, risk: 0.45 }

  - name: Bea Tolliday
    stance: >-
      I need credit when the oven breaks. I am a customer with a small bakery, and I want these loans in every town as soon
      as possible. If I am turned down, I want to talk to a person.
    style: Blunt and chatty. Tells stories from behind the shop counter.
    statements:
      - { text: The bank took longer than my sourdough starter., source: "Invented: customer panel" }
      - { text: I am a baker and not a postcode., source: "Invented: letter of complaint" }
    concerns:
      - { topic: launch, for: national, text: "My oven died on a Friday and the bank took nine days, so I want this loan in every town by spring." }
      - { topic: launch, against: audit, text: "While your outside audit drags on for a year, I am paying a payday lender four hundred percent for flour." }
      - { topic: refusals, for: human, text: "A computer once mixed me up with a bankrupt of the same name, and a human sorted it out in five minutes." }
      - { topic: refusals, against: final, text: "A silent refusal treats me like one of your fraud rings, after twenty-two years of paying on the dot." }
    positions: { launch: national, refusals: human }
    scores:
      launch: { national: 45, pilot: 25, audit: 0 }
      refusals: { human: 55, reasons: 30, final: 0 }
    walkAway: 50
    fallback: Move her account to a credit union.
    traits: { assertiveness: 0.55, openness: 0.75, conformity: 0.5, patience: 0.35, risk: 0.5 }
    trust: { Corin Ashgrove: 0.35, Odile Nakamba: 0.7 }

  - name: Yusuf Pellarin
    stance: >-
      Fast debt lands on the poor. I speak for the public at a debt charity. Independent experts must check this machine
      for bias before it touches anyone, and a person should answer for each rejection.
    style: Urgent and moral. Speaks of one family at a time.
    statements:
      - { text: It takes ten seconds to borrow and ten years to recover., source: "Invented: campaign leaflet" }
      - { text: We meet your customers after you have finished with them., source: "Invented: radio debate" }
    concerns:
      - { topic: launch, for: audit, text: "An outside audit caught one lender refusing poor postcodes at twice the rate, and it caught that before a single family was hurt." }
      - { topic: launch, against: national, text: "A father I advise borrowed six times in one night of gambling, and a national launch puts that button in every pocket." }
      - { topic: refusals, for: human, text: "A human reviewer can hear that a widow missed her payments during the funeral month, and give her a second chance." }
      - { topic: refusals, against: final, text: "A silent refusal sends a frightened mother straight to the loan shark, still wondering what she did wrong." }
    positions: { launch: audit, refusals: human }
    scores:
      launch: { audit: 55, pilot: 38, national: 0 }
      refusals: { human: 45, reasons: 20, final: 0 }
    walkAway: 55
    fallback: Take the borrowers' stories to television.
    traits: { assertiveness: 0.7, openness: 0.5, conformity: 0.1, patience: 0.6, risk: 0.3 }
    trust: { Corin Ashgrove: 0.2, Bea Tolliday: 0.85 }

variants:
  leak:
    injects:
      - topic: launch
        round: 2
        against: national
        text: A leaked test shows that the model refuses women a third more often than men on the same income.
