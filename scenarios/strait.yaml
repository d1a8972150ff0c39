# Fiction. Every state, person, ship, figure and statement here is invented.
protocol: wargame
title: The Kessel Strait
situation: >-
  In this fiction, the island republic of Averne gets four fifths of its fuel through the Kessel Strait, eleven miles
  wide. Its larger neighbour, the Toruvian Union, holds the far shore and has declared the whole strait its own waters.
  On Monday a Toruvian cutter seized the Avernese tanker Marigold and her crew of nineteen. Insurers are withdrawing
  cover, both fleets are at sea, and each government has told its people that it will not be the one to give way.

rounds:
  - title: The seizure
    text: The Marigold lies under guard in a Toruvian port. Six more tankers are waiting outside the strait.
  - title: The convoy
    text: The waiting tankers must sail this week or turn for home. Crowds are gathering in both capitals.
  - title: The fog
    text: Fog has closed over the strait. Warships of both sides are within a mile of each other, on radar alone.
  - title: The last night
    text: Both parliaments meet tomorrow. Whatever is ordered tonight is what each government will have to defend.

variables:
  - { id: tension, name: Tension, start: 45 }
  - { id: shipping, name: Tankers getting through, start: 45 }
  - { id: claim, name: Toruvia's hold on the strait, start: 50 }
  - { id: support, name: Support at home, start: { Averne: 55, Toruvia: 45 }, visibility: private }

teams:
  - name: Averne
    stance: The strait is open sea. We want our ship, our crew and our fuel.
    brief: >-
      Our fuel reserve will last twenty-six days, not the ninety that we have announced. Our ally has said in private
      that it will not fight for the strait. A war would be lost, but a government that looks weak will fall.
    objectives:
      - { text: Keep fuel coming through the strait, raise: shipping, weight: 1.2 }
      - { text: Avoid a war, lower: tension }
      - { text: Deny Toruvia's claim to the strait, lower: claim, weight: 0.8 }
      - { text: Keep the public with the government, raise: own.support, weight: 0.6 }
    leader: Prime Minister Ilse Varga
  - name: Toruvia
    leader: Chancellor Oren Halvik
    stance: The strait is ours, and ships that use it will obey our law.
    brief: >-
      The cutter's captain acted without orders, and to admit it would humiliate the Chancellor. Half of the fleet is
      waiting for engine parts. We need something that can be called a victory before the party congress.
    objectives:
      - { text: Tighten our hold on the strait, raise: claim, weight: 1.3 }
      - { text: Reach the party congress looking strong, raise: own.support }
      - { text: Keep the fleet out of a war, lower: tension, weight: 0.8 }
    rule: majority

actors:
  - name: Prime Minister Ilse Varga
    team: Averne
    stance: I must bring the crew home and keep the lights on, without starting a war that we would lose.
    style: Quiet and exact. Asks what happens the day after.
    traits: { preset: analyst, conformity: 0.3 }
    concerns:
      - { for: escort, text: "No insurer will cover a lone tanker, but three have said that they will cover a convoy." }
      - { against: strike, text: "The first missile makes nineteen detained sailors into nineteen prisoners of war." }
    secrets: [Two ministers have told me that they will resign if I sign anything in Toruvia.]
  - name: Admiral Tomas Reyk
    team: Averne
    stance: Toruvia takes whatever nobody defends. I want the navy in the strait before their claim becomes a habit.
    style: Blunt. Speaks in ranges, hulls and hours.
    traits: firebrand
    statements:
      - { text: A right that nobody sails is a right that nobody has., source: "Invented: naval college lecture" }
    concerns:
      - { for: escort, text: "Their cutters have never once stopped a ship that had a frigate beside it." }
      - { for: raid, text: "The Marigold has only eight guards at night, and my divers have rehearsed on her sister ship." }
      - { against: talks, text: "We talked for two years about the fishing grounds, and they built a radar station on them meanwhile." }
      - { against: toll, text: "Pay once for passage and every court in the world will call it their water." }
    scores: { escort: 5, raid: 6, talks: -4 }
    redLines: [toll]
  - name: Foreign Minister Nadia Osk
    team: Averne
    stance: A small country survives by law and by friends. I want a way out that Toruvia can take without shame.
    style: Patient and dry. Quotes precedents.
    traits: diplomat
    concerns:
      - { for: talks, text: "Their ambassador rang me twice last night, which is not how a government that planned this behaves." }
      - { for: tribunal, text: "The maritime tribunal has freed a seized ship within a month in nine cases out of eleven." }
      - { against: raid, text: "One dead guard on that quay and we are no longer the injured party." }
      - { against: escort, text: "A convoy puts our youngest captains a hundred yards from theirs, with loaded guns." }
    redLines: [strike]
  - name: Chancellor Oren Halvik
    team: Toruvia
    stance: I cannot be seen to retreat. I want our claim accepted, at a price that I can afford.
    style: Formal and slow. Says "the Union" where others would say "we".
    traits: { preset: hardliner, openness: 0.4 }
    concerns:
      - { for: inspect, text: "Every captain who heaves to for our officers signs a paper that says whose water it is." }
      - { against: release, text: "The newspapers have made that cutter's captain a hero, and I cannot hand back his prize." }
    secrets: [My deputy is counting votes to replace me at the congress.]
  - name: Marshal Edda Brandt
    team: Toruvia
    stance: Averne will fold if it is squeezed hard and early. I want the strait shut before their friends can arrive.
    style: Impatient. Finishes other people's sentences.
    traits: firebrand
    concerns:
      - { for: blockade, text: "An island with no refinery cannot outwait a closed strait, and winter is five weeks off." }
      - { for: mines, text: "A dozen old mines would frighten off every insurer, and nobody could prove whose they were." }
      - { against: talks, text: "To sit down with them is to admit that there is something to discuss." }
    scores: { blockade: 7, mines: 6, talks: -4 }
    redLines: [release]
  - name: Treasurer Pavel Imre
    team: Toruvia
    stance: Our grain leaves by the same strait. I want this ended before the banks stop lending to us.
    style: Anxious and numerate. Brings a table of figures.
    traits: dealmaker
    concerns:
      - { for: talks, text: "We must borrow four billion in March, and the rate has doubled since Monday." }
      - { for: release, text: "The ship is worth less than one day of what this quarrel costs our exporters." }
      - { against: blockade, text: "Eleven million tonnes of our own harvest are waiting to go through that water." }
      - { against: mines, text: "A mine cannot read a flag, and two ships in every five out there are ours." }
    redLines: [strike]

actions:
  - id: wait
    text: Hold position and say nothing new
    effects: { tension: -2, own.support: -3 }
  - id: talks
    text: Offer direct talks on the strait
    severity: -2
    effects: { tension: -5, own.support: -5 }
    cases:
      - { when: anyone orders talks, effects: { tension: -7, shipping: 8, own.support: 6 } }
  - id: tribunal
    text: Take the seizure to the maritime tribunal
    teams: [Averne]
    severity: -1
    once: true
    odds: 0.6
    effects: { claim: -12, own.support: 2 }
    failure: { claim: 5, own.support: -4 }
  - id: toll
    text: Pay Toruvia's transit fee under protest
    teams: [Averne]
    severity: -2
    once: true
    effects: { shipping: 16, tension: -10, claim: 20, own.support: -22 }
  - id: escort
    text: Escort the tankers with warships
    teams: [Averne]
    severity: 4
    odds: 0.85
    effects: { shipping: 16, claim: -8, tension: 10, own.support: 4 }
    failure: { shipping: -6, tension: 16, own.support: -8 }
    cases:
      - { when: Toruvia orders blockade, odds: 0.35, effects: { tension: 10 } }
      - { when: Toruvia has ordered mines, odds: 0.55 }
  - id: raid
    text: Send divers to cut the Marigold out of port
    teams: [Averne]
    severity: 12
    once: true
    when: not Toruvia has ordered release
    visibility: covert
    detection: 0.8
    odds: 0.45
    effects: { own.support: 24, Toruvia.support: -14, claim: -12, tension: 16 }
    failure: { own.support: -12, tension: 22 }
  - id: inspect
    text: Board and inspect ships in the strait
    teams: [Toruvia]
    severity: 4
    effects: { claim: 7, shipping: -7, tension: 8, own.support: 2 }
    cases:
      - { when: Averne orders escort, odds: 0.4, effects: { tension: 4 } }
  - id: release
    text: Release the Marigold and her crew
    teams: [Toruvia]
    severity: -2
    once: true
    effects: { tension: -20, shipping: 12, claim: -4, own.support: -8 }
  - id: mines
    text: Lay mines in the channel by night
    teams: [Toruvia]
    severity: 12
    once: true
    visibility: covert
    detection: 0.4
    effects: { shipping: -18, claim: 7, tension: 12 }
  - id: blockade
    text: Close the strait to Averne's ships
    teams: [Toruvia]
    severity: 28
    odds: 0.75
    effects: { claim: 17, shipping: -24, tension: 20, own.support: 7 }
    failure: { claim: -8, tension: 14, own.support: -9 }
  - id: strike
    text: Strike the other side's ships with missiles
    severity: 60
    when: tension >= 65
    odds: 0.6
    effects: { tension: 35, shipping: -25, own.support: 12 }
    failure: { tension: 35, shipping: -25, own.support: -15 }

injects:
  - round: 2
    to: [Averne]
    for: talks
    text: An intercept shows that Toruvia's navy was as surprised by the seizure as we were.
  - round: 3
    to: [Toruvia]
    against: blockade
    text: Two of the five frigates on station have engine faults, and must be in dock by Friday.
  - when: tension >= 70
    text: A patrol boat and a cutter have collided, and three sailors are missing. Each side blames the other.
    effects: { tension: 5, shipping: -5 }
  - when: shipping <= 25
    to: [Averne]
    for: escort
    text: Hospitals on the island have begun to ration their generators.
    effects: { Averne.support: -8 }

endings:
  - { when: tension >= 95, text: War in the strait }
  - { when: tension <= 25 and shipping >= 50, text: A negotiated reopening }
  - { when: shipping <= 10 or Averne.support <= 20, text: The fall of Averne's government }

variants:
  no-hotline:
    messages: false
  admiral-in-charge:
    teams: { Averne: { leader: Admiral Tomas Reyk } }
  hot-start:
    variables: { tension: { start: 65 } }
