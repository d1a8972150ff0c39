# Fiction. Every person, firm, figure, incident and statement here is invented.
title: Red team against blue team
situation: >-
  In this fiction, a red team spent a week attacking Saltmere Water and reached the controls of its treatment plant
  through a contractor's remote login. The blue team noticed on the sixth day. Both teams and the plant's manager must
  agree on a plan by Friday, or the insurer withdraws its cover.
rule: unanimous
chair: { name: Exercise Referee, style: Crisp and military. Keeps to the findings. }
rounds: 2

topics:
  - id: access
    question: What happens to remote access to the plant?
    options:
      cut: A total shutdown of remote access
      gateway: One monitored gateway with hardware keys
      passwords: New passwords on the existing logins
  - id: drills
    question: How is the plant tested from now on?
    options:
      surprise: Surprise attacks on the live plant
      replica: Monthly attack drills on a replica
      paper: A yearly security review on paper

actors:
  - name: Zadie Korvath
    stance: >-
      Whatever is connected gets broken into. I lead the red team. The plant should be unplugged from the outside world,
      and the only test I believe is one that hits the real system when nobody expects it.
    style: A gleeful burglar. Taunting, quick, and precise about how long each break-in took.
    statements:
      - { text: We had the chlorine valve by Tuesday lunch., source: "Invented: exercise debrief" }
      - { text: Attackers do not book a meeting room., source: "Invented: security conference" }
    concerns:
      - { topic: access, for: cut, text: "I reached your chlorine valve from a cafe in four hours, and an unplugged cable is the one thing that has ever stopped me." }
      - { topic: access, against: passwords, text: "New passwords are a joke, because your contractor read me the last one over the phone in ninety seconds." }
      - { topic: access, against: gateway, text: "One gateway is one lovely big door, and your monitored network took six days to notice me walking through it." }
      - { topic: drills, for: surprise, text: "A surprise attack at three on a Sunday morning shows you who really answers the alarm, and last week it was the cleaner." }
      - { topic: drills, against: paper, text: "Your yearly review on paper scored ninety-eight percent, and I read it on your own server after I broke in." }
      - { topic: drills, against: replica, text: "A replica contains only the machines you remember, and I got in through a laptop everyone had forgotten." }
    secrets: [Her team tripped a real pump by accident and left it out of the report.]
    positions: { access: cut, drills: surprise }
    scores:
      access: { cut: 45, gateway: 28, passwords: 0 }
      drills: { surprise: 55, replica: 30, paper: 0 }
    walkAway: 55
    redLines: { access: [passwords] }
    fallback: Send her findings straight to the water inspectorate.
    traits: { assertiveness: 0.9, openness: 0.4, conformity: 0.05, patience: 0.3, risk: 0.85 }
    trust: { Hollis Dunmarrow: 0.3 }

  - name: Emeka Strandell
    stance: >-
      I can defend what I can see. I lead the blue team. Outsiders should enter by a single guarded door that we watch,
      and my analysts need frequent practice somewhere that a mistake hurts nobody.
    style: Tired and methodical. Counts alerts, shifts and minutes. Dry understatement.
    statements:
      - { text: The alarm did fire. So did nine thousand others., source: "Invented: exercise debrief" }
      - { text: Defence is mostly housekeeping., source: "Invented: team handbook" }
    concerns:
      - { topic: access, for: gateway, text: "We watch forty-one remote logins today, and one gateway with hardware keys is a door that four analysts can actually guard." }
      - { topic: access, against: cut, text: "Unplug the cable and the engineers will hide phone modems behind the cabinets, as I found seven times at my last plant." }
      - { topic: access, against: passwords, text: "We issued new passwords in January, and by March I found them on sticky notes in three contractors' vans." }
      - { topic: drills, for: replica, text: "Monthly drills on a replica cut a neighbouring utility's detection time from six days to forty minutes." }
      - { topic: drills, against: surprise, text: "Surprise attacks teach my night shift that every alarm is probably the red team, right up to the night it is real." }
    secrets: [Two of his four analysts have resigned.]
    positions: { access: gateway, drills: replica }
    scores:
      access: { gateway: 65, cut: 30, passwords: 0 }
      drills: { replica: 35, surprise: 10, paper: 5 }
    walkAway: 60
    fallback: Ask the board to outsource the night shift.
    traits: { assertiveness: 0.45, openness: 0.7, conformity: 0.3, patience: 0.75, risk: 0.2 }
    trust: { Zadie Korvath: { access: 0.8, drills: 0.35 } }

  - name: Hollis Dunmarrow
    stance: >-
      The water must keep flowing. I manage the plant. My engineers need to connect from home just as they do today, with
      the smallest fix possible, and security checks belong at a desk, far from my pumps.
    style: Gruff and folksy. Thirty years among pumps, suspicious of anything with a screen.
    statements:
      - { text: Nobody ever drank a firewall., source: "Invented: budget meeting" }
      - { text: This plant has not missed a day since the flood., source: "Invented: local newspaper" }
    concerns:
      - { topic: access, for: passwords, text: "New passwords cost me one afternoon, and my engineers can still fix a pump from their kitchens at midnight." }
      - { topic: access, against: cut, text: "Cut remote access and my nearest engineer is ninety minutes away, while the reservoir runs dry in sixty." }
      - { topic: drills, for: paper, text: "A yearly review on paper has satisfied the inspector for thirty years, and it has yet to spill a drop." }
      - { topic: drills, against: surprise, text: "One surprise attack on a live chlorine valve goes wrong, and two hundred thousand people are boiling their water." }
      - { topic: drills, against: replica, text: "A replica costs as much as two miles of new water main, and I have real pipes bursting every week." }
    secrets: [He shares his own login with the contractor.]
    positions: { access: passwords, drills: paper }
    scores:
      access: { passwords: 45, gateway: 30, cut: 0 }
      drills: { paper: 55, replica: 35, surprise: 0 }
    walkAway: 35
    redLines: { drills: [surprise] }
    fallback: Look for a less curious insurer.
    traits: { assertiveness: 0.6, openness: 0.3, conformity: 0.15, patience: 0.85, risk: 0.35 }
    trust: { Zadie Korvath: 0.25, Emeka Strandell: 0.65 }
