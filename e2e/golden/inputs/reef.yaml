protocol: wargame
title: The reef
situation: Two states claim one reef.
rounds: 2
variables:
  - { id: tension, start: 50 }
  - { id: gain, start: 50, each: true }
teams:
  - name: North
    stance: North claims the reef.
    brief: Our fleet has fuel for one month.
    rule: majority
    objectives: [{ text: Gain ground, raise: own.gain }]
  - name: South
    stance: South claims the reef.
    objectives: [{ text: Gain ground, raise: own.gain }, { text: Keep the peace, lower: tension }]
actors:
  - name: Hawk
    team: North
    stance: I want a raid.
    concerns: [{ for: raid, text: Their garrison doubles next month. }]
    scores: { raid: 90 }
  - name: Envoy
    team: North
    stance: I want a settlement.
    concerns: [{ against: raid, text: A raid would close their ports to our fish. }]
  - { name: Dove, team: South, stance: I want talks., redLines: [raid] }
actions:
  - { id: talk, text: Offer talks, excludes: [raid], effects: { own.gain: 5, tension: -5 } }
  - {
      id: spy,
      text: Tap their cables,
      severity: 4,
      visibility: covert,
      detection: 0.5,
      odds: 0.6,
      effects: { own.gain: 6 },
    }
  - { id: raid, text: Raid the reef, severity: 10, effects: { own.gain: 2, tension: 20 } }
injects:
  - { round: 2, to: [North], against: raid, text: A storm is coming. }
