# Ficción. Todas las personas y cifras son inventadas.
title: El agua de Valdemora
language: Spanish
situation: El embalse está al treinta por ciento. Sin un acuerdo, la confederación cortará el riego en julio.
chair: { name: Alcaldesa Ruiz, style: Breve y cortés. }
rounds: 1
turns: 10
topics:
  - id: riego
    question: ¿Cuándo se podrá regar este verano?
    options: { libre: Riego sin límites, noche: Riego solo de noche, nada: Un verano sin riego }
actors:
  - name: Tomás Vidal
    stance: Hablo por los agricultores. Sin agua este verano, los almendros se mueren.
    style: Campechano y terco.
    concerns:
      - { topic: riego, for: libre, text: Un almendro tarda siete años en dar fruto y se seca en un solo verano. }
      - { topic: riego, against: nada, text: Ochenta familias del pueblo viven de la cosecha. }
    scores: { riego: { libre: 100, noche: 70, nada: 0 } }
    walkAway: 50
  - name: Doctora Sanz
    stance: Dirijo el centro de salud. El agua de beber va antes que cualquier cosecha.
    style: Seria y precisa.
    concerns:
      - { topic: riego, for: nada, text: El agosto pasado la residencia de ancianos pasó nueve días sin agua. }
      - { topic: riego, against: libre, text: Al regar de día se evapora casi la mitad del agua. }
    scores: { riego: { nada: 100, noche: 60, libre: 0 } }
    walkAway: 50
