/** A small authored scenario. Tests rely on its line numbers. */
export const HARBOUR = `title: The harbour lease
situation: The lease ends in June.
rounds: 2
topics:
  - id: term
    question: How long is the lease?
    options: { short: Two years, medium: Five years, long: Ten years }
  - id: rent
    question: What is the rent?
    options: { low: A low rent, high: A high rent }
actors:
  - name: Port
    stance: The quay must be rebuilt.
    scores:
      term: { short: 0, medium: 20, long: 35 }
      rent: { low: 0, high: 65 }
    walkAway: 45
    redLines: { term: [short] }
    concerns:
      - { topic: term, for: long, text: The bank lends only against a long lease. }
  - name: Café Ferry
    stance: The route barely pays.
    positions: { term: short, rent: low }
    trust: { Port: { rent: 0.3 } }
injects:
  - { topic: term, round: 2, to: [Café Ferry], for: long, text: A rival wants the berth. }
`;

/** The least that a scenario needs. */
export const BARE = `title: The harbour lease
situation: The lease ends in June.
rounds: 1
topics: [How long is the lease?, What is the rent?]
actors:
  - name: Port
    stance: The quay must be rebuilt.
    statements: [Concrete does not wait.]
    secrets: [Nobody else asked about berth 7741.]
  - name: Ferry
    stance: The route barely pays.
    statements: [Diesel has doubled.]
    secrets: [We hold option 9152 on another pier.]
injects:
  - { to: Ferry, text: A whisper from the harbourmaster. }
`;
