title: Harrowgate Rovers
situation: In this fiction, a football club has been left a large sum, and its ground needs work. Three people must agree on what to do.
topics:
  - id: money
    question: Where does the legacy go?
    options: { stars: Signing proven players, academy: A youth academy, debt: Paying off the bank loan }
  - id: ground
    question: Where will the club play?
    options: { stay: At the old ground, build: In a new stadium out of town, share: As tenants of the rugby club }
actors:
  - name: Rick Dellacourt
    stance: I own this club and I want promotion by May, which boys will not win for me. A big team needs a big home of its own, with thirty thousand seats beside the motorway.
    positions: { money: stars, ground: build }
  - name: Nan Pettigrew
    stance: My father's ashes are under that centre spot. I lead the supporters, and we will not be moved. We would rather cheer lads who grew up on our streets than hired strangers.
    positions: { money: academy, ground: stay }
  - name: Sunil Achterberg
    stance: I am the accountant, and interest is eating us alive. We cannot afford to own and maintain a pitch that is used twenty days a year, when the neighbours would rent us theirs.
    positions: { money: debt, ground: share }
