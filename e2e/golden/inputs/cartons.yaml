title: The carton contract
situation: A dairy needs cartons, and a packer has a new line to fill.
agenda: together
chair: false
rounds: 3
documents: [terms.md]
topics:
  - { id: price, question: What does a carton cost?, range: { from: 40, to: 52, step: 2, unit: cents } }
  - { id: term, question: How long does the contract run?, range: { from: 12, to: 48, step: 12, unit: months } }
actors:
  - name: Dairy
    stance: Cartons must be cheap.
    concerns: [{ topic: price, for: 40, text: Each cent on a carton costs us three drivers. }]
    scores: { price: { 40: 80, 52: 0 }, term: { 12: 20, 48: 0 } }
    walkAway: 5
  - name: Packer
    stance: We need steady orders.
    concerns: [{ topic: term, for: 48, text: Cutting dies takes two years to pay back. }]
    secrets: [The bank reviews our loan in March.]
    scores: { price: { 40: 0, 52: 50 }, term: { 12: 0, 48: 50 } }
    walkAway: 45
