import { type Task, task } from "./tasks.js";

/** Fiction, written and labelled by a model after the method was fixed. Never tune to these. */
export const HELD_OUT: readonly Task[] = [
  task("held-out/nanny", "Our toddler must be safe all day.", "Ms Adeyemi", {
    "Ms Carter": "Ms Carter left a child alone in a hot car last summer.",
    "Mr Novak": "Mr Novak falls asleep on duty most afternoons.",
    "Ms Price": "Ms Price lost her licence for shaking a baby.",
  }),
  task("held-out/well", "The village needs water that is fit to drink.", "The hill spring", {
    "The old well": "Tests found arsenic in the old well at ten times the limit.",
    "The lake": "The town's sewer empties into the lake.",
    "The canal": "Forty people caught cholera from the canal in May.",
  }),
  task("held-out/stage", "The concert must go ahead whatever the weather.", "The corn exchange", {
    "The park": "The park has no roof, and a storm is forecast.",
    "The marquee": "The marquee blew down in a light wind last week.",
    "The pier": "The council shuts the pier whenever it rains.",
  }),
  task("held-out/host", "Our shop's website must stay up during the sale.", "Northcloud", {
    Fasthost: "Fasthost was down for three days during last year's sale.",
    Webnest: "Webnest cuts off any site that has over a thousand visitors.",
    Serverly: "Serverly is moving its data centre that week, and will be offline.",
  }),
  task("held-out/horse", "We want a horse that a nervous beginner can ride.", "Biscuit", {
    Storm: "Storm has thrown four riders since Easter.",
    Duke: "Duke bolts at the sound of a car.",
    Willow: "Willow has never been broken to the saddle.",
  }),
  task("held-out/treasurer", "The club's money must be in honest hands.", "Farah", {
    Gordon: "Gordon went to prison for robbing his last club.",
    Helen: "Helen forged the receipts for the summer fair.",
    Ivan: "Ivan paid his gambling debts out of the petty cash.",
  }),
  task("held-out/flight", "The team has to be in Oslo by Friday morning.", "The night train", {
    "The ferry": "The ferry does not dock until Saturday.",
    "The direct flight": "The pilots of the direct flight are on strike all week.",
    "The coach": "The coach's road is closed by snow until Sunday.",
  }),
  task("held-out/paint", "The nursery's walls must not harm the children.", "Claywash", {
    Brightcoat: "Brightcoat was recalled for containing lead.",
    Duragloss: "Duragloss gives off fumes that put two painters in hospital.",
    Evercolour: "Evercolour peels into flakes that poison anyone who eats them.",
  }),
  task("held-out/surgeon", "Mother needs the best chance of surviving her operation.", "Dr Rao", {
    "Dr Weiss": "Dr Weiss loses three times as many patients as the average.",
    "Dr Amato": "Dr Amato has never done this operation before.",
    "Dr Boyd": "Dr Boyd's hands shake so badly that nurses have reported him.",
  }),
  task("held-out/fence", "Keep the deer out of the young trees.", "High wire mesh", {
    "A hedge": "The deer ate the trial hedge to the ground.",
    "A low rail": "Deer jump a low rail without slowing.",
    "Scent posts": "Cameras showed the deer grazing right beside the scent posts.",
  }),
  task("held-out/office", "Our staff must be able to get to work without a car.", "Station Square", {
    "Oak Park": "No bus or train stops within six miles of Oak Park.",
    "The Maltings": "The only bus to the Maltings is being scrapped in March.",
    Riverside: "Riverside can be reached only by a motorway.",
  }),
  task("held-out/locks", "Stop thieves from getting into the warehouse.", "The Bastion lock", {
    "The Keymaster lock": "A video shows the Keymaster lock being opened with a spoon.",
    "The Smartbolt": "The Smartbolt unlocks itself whenever the power fails.",
    "The Titan padlock": "Burglars snapped the Titan padlock at three warehouses on our street.",
  }),
  task("held-out/cake", "The cake must be safe for a guest with a nut allergy.", "The lemon sponge", {
    "The carrot cake": "The carrot cake is full of walnuts.",
    "The chocolate torte": "The chocolate torte is made with ground almonds in place of flour.",
    "The cheesecake": "The cheesecake put a boy with a nut allergy in hospital.",
  }),
  task("held-out/translator", "The contract must be translated without mistakes.", "Lingua House", {
    Wordbridge: "Wordbridge reversed the meaning of two clauses in our last contract.",
    "Polyglot Partners": "Nobody at Polyglot Partners can read the contract's language.",
    Transfast: "Transfast hands out machine output that no person has checked.",
  }),
  task("held-out/boat", "Get the whole crew across the strait alive.", "The Petrel", {
    "The Marigold": "The Marigold takes in water faster than her pumps can clear it.",
    "The Osprey": "The Osprey capsized twice in calm seas.",
    "The Swift": "The Swift's engine dies after an hour, and the crossing takes five.",
  }),
  task("held-out/orchard", "We need trees that will fruit in our cold valley.", "Apples", {
    Peaches: "Frost killed every peach blossom here five years running.",
    Figs: "Fig trees die at the temperatures that we get each January.",
    Olives: "The neighbour's olives have not borne one fruit in twelve years.",
  }),
  task("held-out/ballot", "The members' vote must stay secret.", "Sealed paper ballots", {
    "A show of hands": "With a show of hands, the whole room sees how each person votes.",
    "The voting app": "The voting app stores each member's name beside their vote.",
    Email: "Votes by email go to the chairman, with the sender's name on them.",
  }),
  task("held-out/loan", "Borrow the money at the lowest total cost.", "The credit union", {
    Quickcash: "Quickcash charges ninety percent a year.",
    "The high street bank": "The high street bank adds fees that double the debt.",
    "The dealer's plan": "The rate on the dealer's plan triples after the first month.",
  }),
  task("held-out/kennel", "Our dog must be well cared for while we are away.", "Meadow Kennels", {
    "Happy Paws": "Inspectors found the dogs at Happy Paws without food or water.",
    "Bark Lodge": "Three dogs escaped from Bark Lodge, and were never found.",
    "The Dog House": "A deadly virus is spreading through the Dog House.",
  }),
  task("held-out/radio", "The rescue teams must be able to reach base from the valley.", "Satellite phones", {
    "Mobile phones": "Mobile phones get no signal anywhere in the valley.",
    "Walkie-talkies": "The ridge blocks walkie-talkies completely.",
    "The field telephone": "A landslide has cut the field telephone's cable in nine places.",
  }),
];
