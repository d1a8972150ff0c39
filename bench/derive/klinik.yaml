title: Die Klinik in Auental
language: German
situation: In dieser Fiktion macht die kleine Klinik in Auental seit Jahren Verlust. Ohne Einigung bis Dezember entscheidet das Ministerium allein.
topics:
  - id: standort
    question: Was wird aus der Klinik?
    options:
      { erhalt: Erhalt aller Stationen, ambulant: Umbau zum ambulanten Zentrum, schluss: Vollständige Schließung }
  - id: traeger
    question: Wer trägt die aufgelaufenen Schulden?
    options: { kreis: Der Landkreis, kassen: Die Krankenkassen, personal: Die Belegschaft durch Lohnverzicht }
actors:
  - name: Dorothea Wendland
    stance: Ich leite den Betriebsrat. Kein Bett und keine Abteilung darf wegfallen. Wir haben genug geopfert; zahlen sollen die Versicherer, die unsere Arbeit seit Jahren zu knapp vergüten.
    positions: { standort: erhalt, traeger: kassen }
  - name: Jörn Achterberg
    stance: Ich bin der Landrat. Die Leute brauchen tagsüber Ärzte in der Nähe, aber übernachten muss hier niemand. Unser Haushalt ist leer und die Versicherer zahlen nie, also müssen die Beschäftigten ihren Beitrag leisten.
    positions: { standort: ambulant, traeger: personal }
  - name: Selin Karabulut
    stance: Ich verhandle für die Krankenkassen. Zwanzig Minuten entfernt steht ein besseres Haus, und dieser Standort wird in keiner Form gebraucht. Für Altlasten haftet der kommunale Eigentümer.
    positions: { standort: schluss, traeger: kreis }
