# Fiction: the town, its people, its contracts and every figure are invented.
title: Der Sparhaushalt von Erlenfurt
situation: >-
  Die erfundene Stadt Erlenfurt muss im kommenden Jahr mindestens fünf Millionen Euro einsparen. Die Kämmerei hat einen
  Vorschlag vorgelegt. Einigen sich nicht drei der vier Beteiligten, setzt die Kommunalaufsicht einen Sparkommissar ein,
  der alle freiwilligen Leistungen pauschal kürzt.
documents: [aktenvermerk.md]
rule: all-but-one
chair:
  name: Bürgermeisterin Aldinger
  style: Ruhig, trocken, hakt nach.
  goal: Ein Beschluss, der auch in einem halben Jahr noch hält, möglichst mit allen vier Stimmen.
rounds: 2
recommendations: 4
totals:
  Einsparung: { atLeast: 5000000, unit: EUR }
proposal: { bad: schliessen, bus: takt, theater: zehntel, steuer: keine }
topics:
  - id: bad
    question: Was wird aus dem Hallenbad Nord?
    options: { schliessen: Das Bad schließen, kuerzen: Kürzere Öffnungszeiten, erhalten: Das Bad erhalten }
    amounts: { Einsparung: { schliessen: 2200000, kuerzen: 700000 } }
  - id: bus
    question: Was wird aus dem Stadtbus?
    options:
      { takt: Stundentakt statt Halbstundentakt, abend: Kein Verkehr nach 21 Uhr, erhalten: Den Fahrplan erhalten }
    amounts: { Einsparung: { takt: 2400000, abend: 900000 } }
  - id: theater
    question: Wie viel verliert das Stadttheater?
    options:
      { sparte: Die Opernsparte aufgeben, zehntel: Ein Zehntel weniger Zuschuss, erhalten: Den Zuschuss erhalten }
    amounts: { Einsparung: { sparte: 2000000, zehntel: 600000 } }
  - id: steuer
    question: Steigt die Gewerbesteuer?
    options: { stark: Dreißig Punkte mehr, leicht: Fünfzehn Punkte mehr, keine: Keine Erhöhung }
    amounts: { Einsparung: { stark: 3000000, leicht: 1500000 } }
    closed: true
actors:
  - name: Kämmerer Brodersen
    stance: Ich brauche Einsparungen, die wirklich eintreten und jedes Jahr wiederkehren. Steuereinnahmen schwanken.
    style: Norddeutsch knapp. Rechnet laut vor.
    concerns:
      - { topic: bad, for: schliessen, text: "Jeder Besuch im Hallenbad Nord kostet die Stadt 31 Euro Zuschuss." }
      - {
          topic: steuer,
          against: stark,
          text: "Im letzten Abschwung brach die Gewerbesteuer in einem Jahr um ein Viertel ein.",
        }
    secrets: [Die Kämmerei hat die Förderauflage für das Bad übersehen, als sie ihren Vorschlag schrieb.]
    scores:
      bad: { schliessen: 30, kuerzen: 15, erhalten: 0 }
      bus: { takt: 25, abend: 14, erhalten: 0 }
      theater: { sparte: 25, zehntel: 12, erhalten: 0 }
      steuer: { keine: 20, leicht: 14, stark: 4 }
    walkAway: 44
    traits: analyst
  - name: Sozialdezernentin Okafor
    stance: Wer kein Auto hat, darf nicht die Rechnung zahlen. Bus und Bad sind Daseinsvorsorge.
    style: Direkt, ungeduldig, erzählt von einzelnen Menschen.
    concerns:
      - { topic: bus, against: takt, text: "Ein Drittel der Haushalte in der Nordstadt hat kein Auto." }
      - { topic: bus, against: abend, text: "Die Spätschicht im Klinikum endet um 21.30 Uhr." }
      - { topic: bad, against: schliessen, text: "Vier Grundschulen geben im Hallenbad Nord Schwimmunterricht." }
    secrets: [Sie will im Herbst selbst für das Bürgermeisteramt kandidieren.]
    scores:
      bad: { erhalten: 30, kuerzen: 20, schliessen: 0 }
      bus: { erhalten: 45, abend: 28, takt: 0 }
      theater: { sparte: 5, zehntel: 8, erhalten: 10 }
      steuer: { stark: 15, leicht: 10, keine: 0 }
    walkAway: 58
    traits: firebrand
  - name: Intendant Weyrich
    stance: Eine Sparte, die einmal geschlossen ist, kommt nie zurück. Das Theater ist der Grund, warum man in Erlenfurt bleibt.
    style: Gebildet, ironisch, ein wenig gekränkt.
    concerns:
      - { topic: theater, against: sparte, text: "An der Oper hängen 64 Stellen, darunter das ganze Orchester." }
    secrets: [Eine Stiftung hat ihm vertraulich 400.000 Euro im Jahr angeboten, falls die Oper bleibt.]
    scores:
      bad: { erhalten: 10, kuerzen: 8, schliessen: 4 }
      bus: { erhalten: 18, abend: 4, takt: 10 }
      theater: { erhalten: 62, zehntel: 44, sparte: 0 }
      steuer: { stark: 10, leicht: 8, keine: 4 }
    walkAway: 58
    redLines: { theater: [sparte] }
  - name: Wirtschaftsförderin Lenz
    stance: Die Betriebe zahlen diese Stadt. Wer die Gewerbesteuer erhöht, spart sich die eigenen Einnahmen weg.
    style: Freundlich im Ton, hart in der Sache.
    concerns:
      - {
          topic: steuer,
          against: stark,
          text: "Die Nachbargemeinde liegt schon heute vierzig Punkte unter unserem Hebesatz.",
        }
      - { topic: bus, against: takt, text: "Die Auszubildenden kommen mit dem Bus ins Gewerbegebiet." }
    secrets: [Der größte Steuerzahler hat seinen Mietvertrag gerade um zehn Jahre verlängert und bleibt in jedem Fall.]
    scores:
      bad: { schliessen: 10, kuerzen: 8, erhalten: 4 }
      bus: { erhalten: 20, abend: 17, takt: 4 }
      theater: { sparte: 10, zehntel: 10, erhalten: 6 }
      steuer: { keine: 60, leicht: 36, stark: 8 }
    walkAway: 50
    traits: dealmaker
