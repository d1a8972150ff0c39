# Fiction: the family, the library and every figure are invented. The red lines leave no package that all three can sign.
title: The poet's papers
situation: >-
  A university library wants to buy the papers of a poet who died last year: forty boxes, with her diaries and letters.
  Her two heirs own them jointly, so both must sign. Without a deal the papers stay in a storage unit.
chair: { name: Executor, style: An old family solicitor. Kind and exact. }
rounds: 2
topics:
  - id: diaries
    question: When may scholars read the diaries?
    options: { now: From the day of sale, ten: After ten years, fifty: After fifty years }
    closed: true
  - id: price
    question: What does the library pay?
    range: { from: 200000, to: 500000, step: 25000, unit: GBP }
actors:
  - name: Librarian
    stance: We buy papers so that they can be read. The diaries are the heart of this collection.
    style: Scholarly and tactful.
    concerns:
      - {
          topic: diaries,
          against: fifty,
          text: "The fund that pays for the purchase supports only collections that open within ten years.",
        }
      - { topic: price, for: 200000, text: "Conserving forty boxes will take one archivist two years." }
    secrets: [The library's director has already told a donor that the purchase is certain.]
    scores: { diaries: { now: 50, ten: 30, fifty: 0 }, price: { 200000: 50, 500000: 0 } }
    redLines: { diaries: [fifty] }
    walkAway: 45
  - name: Daughter
    stance: My mother wrote cruel things about people who are still alive. They must not read them, nor read about them.
    style: Quiet and precise. Does not fill silences.
    concerns:
      - { topic: diaries, for: fifty, text: "The youngest person whom the diaries could hurt is thirty-four." }
    secrets: [The diaries say that the poet's husband was not her brother's father, and her brother does not know.]
    scores: { diaries: { now: 0, ten: 10, fifty: 85 }, price: { 200000: 0, 500000: 15 } }
    redLines: { diaries: [now, ten] }
    traits: hardliner
  - name: Son
    stance: She wanted to be read, and the storage unit is damp. Sell now, at a fair price.
    style: Warm, hurried, a little exasperated with his sister.
    concerns:
      - { topic: price, for: 500000, text: "A dealer has valued the papers at 420,000 pounds." }
    secrets: [He must repay a business loan of 150, 000 pounds by the end of the year.]
    scores: { diaries: { now: 20, ten: 15, fifty: 5 }, price: { 200000: 0, 500000: 80 } }
    walkAway: 40
