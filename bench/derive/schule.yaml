title: Die Gesamtschule
language: German
situation: In dieser erfundenen Geschichte muss die Schulkonferenz vor den Sommerferien zwei Streitfragen klären.
topics:
  - id: handys
    question: Was gilt für Handys?
    options:
      {
        verbot: Ein Verbot auf dem ganzen Gelände,
        pausen: Nutzung nur in den Pausen,
        frei: Freie Nutzung auch im Unterricht,
      }
  - id: essen
    question: Wer liefert das Mittagessen?
    options: { kueche: Eine eigene Schulküche, caterer: Der billigste Großlieferant, stadt: Imbisse in der Stadt }
actors:
  - name: Dr. Heike Sandow
    stance: Ich bin Kinderärztin und Mutter. Kinder brauchen einen ganzen Tag ohne Bildschirm, auch auf dem Hof. Was sie essen, soll frisch und hier im Haus gekocht sein.
    positions: { handys: verbot, essen: kueche }
  - name: Jonas Wiek
    stance: Ich bin Schülersprecher, und wir sind keine Kleinkinder. Unsere Geräte sind Werkzeuge, gerade beim Lernen. Mittags wollen wir raus und uns selbst etwas kaufen.
    positions: { handys: frei, essen: stadt }
  - name: Rolf Amsberg
    stance: Ich leite die Schule und muss jeden Euro umdrehen, also zählt beim Essen allein der Preis. In der Stunde will ich Ruhe, aber zwischen den Stunden kann ich nicht tausend Taschen kontrollieren.
    positions: { handys: pausen, essen: caterer }
