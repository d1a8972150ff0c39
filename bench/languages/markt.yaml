# Fiktion. Alle Personen und Zahlen sind erfunden.
title: Der Marktplatz von Lindenau
language: German
situation: Der Marktplatz wird im Frühjahr neu gepflastert. Ohne Einigung bis Freitag verfällt der Zuschuss des Landes.
chair: { name: Bürgermeisterin Kessler, style: Knapp und höflich. }
rounds: 1
turns: 10
topics:
  - id: autos
    question: Dürfen Autos weiter auf den Platz?
    options: { frei: Ein autofreier Platz, morgens: Zufahrt nur am Vormittag, immer: Zufahrt den ganzen Tag }
actors:
  - name: Bäcker Huber
    stance: Meine Kunden kommen mit dem Auto. Ohne Zufahrt verliere ich mein Geschäft.
    style: Poltrig und direkt.
    concerns:
      - { topic: autos, for: immer, text: Sechs von zehn meiner Kunden kommen aus den Dörfern und haben keinen Bus. }
      - { topic: autos, against: frei, text: In Altdorf haben nach der Sperrung vier Läden geschlossen. }
    scores: { autos: { immer: 100, morgens: 65, frei: 0 } }
    walkAway: 50
  - name: Frau Demir
    stance: Ich spreche für die Eltern. Unsere Kinder sollen nach der Schule sicher auf dem Platz spielen.
    style: Ruhig und hartnäckig.
    concerns:
      - { topic: autos, for: frei, text: Im letzten Jahr wurden am Nachmittag zwei Kinder auf dem Platz angefahren. }
      - { topic: autos, against: immer, text: Parkende Autos verdecken den Zebrastreifen vor der Schule. }
    scores: { autos: { frei: 100, morgens: 70, immer: 0 } }
    walkAway: 50
