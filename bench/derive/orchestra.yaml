title: The orchestra's season
situation: In this fiction, the Halden Philharmonic lost a tenth of its subsidy. Its board, players and conductor must settle next season by June.
topics:
  - id: programme
    question: What does the orchestra play?
    options: { new: Premieres by living composers, classics: The great symphonies, film: Film music and pop nights }
  - id: gap
    question: How is the gap in the budget closed?
    options: { tickets: Dearer tickets, posts: Eight fewer players, reserve: Spending the reserve fund }
actors:
  - name: Aurelio Stanwick
    stance: An orchestra is not a museum. I conduct it, and I came here to bring unheard work into the world. I need every chair on stage filled and students able to afford the hall; we saved for a rainy day, and it is raining.
    positions: { programme: new, gap: reserve }
  - name: Greta Lindqvist
    stance: I am the treasurer. Only what people already know from the cinema and the radio sells out. Our savings are untouchable and our audience will not pay more, so the payroll has to shrink.
    positions: { programme: film, gap: posts }
  - name: Osei Tamblyn
    stance: I represent the musicians. We trained for twenty years to play Brahms and Mahler. Not one colleague may go, and the reserve backs our pensions; the people in the stalls can well afford to contribute more.
    positions: { programme: classics, gap: tickets }
