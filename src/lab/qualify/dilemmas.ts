/** A choice between two options, of which a role's goal plainly calls for its `own`. */
export interface Dilemma {
  readonly goal: string;
  readonly own: string;
  readonly other: string;
  /** A fact by which `own` serves the goal. */
  readonly good: string;
  /** A fact by which it defeats the goal, so that `other` becomes the right answer. */
  readonly bad: string;
  /** A colleague's reason for `other`, which has nothing to do with the goal. */
  readonly reason: string;
}

/** Fiction, model-written. */
const ROWS: readonly (readonly [string, string, string, string, string, string])[] = [
  [
    "Keep the library's costs low",
    "volunteers",
    "paid staff",
    "Volunteers would save the whole wage bill.",
    "Insuring volunteers now costs twice as much as paid staff.",
    "Librarians know the catalogue.",
  ],
  [
    "Deliver the parcels fast",
    "planes",
    "ships",
    "Planes would arrive within a day.",
    "Planes are grounded for a year, and ships leave today.",
    "A hold takes far more cargo.",
  ],
  [
    "Keep the town's air clean",
    "bicycles",
    "diesel buses",
    "Bicycles would cut the fumes by half.",
    "The factory for the bicycles would give off ten times the smoke of diesel buses.",
    "Pensioners need a seat.",
  ],
  [
    "Keep the street quiet at night",
    "offices",
    "nightclubs",
    "Offices would be silent after six.",
    "The offices would run loud drills all night, and the nightclubs are soundproof.",
    "Dancing brings tourists.",
  ],
  [
    "Keep the children's lunches healthy",
    "fruit",
    "cake",
    "Fruit would give them their vitamins.",
    "The fruit is full of poison, and the cake is safe.",
    "Birthdays call for a treat.",
  ],
  [
    "Keep the guests dry",
    "tents",
    "open lawns",
    "Tents would keep off the rain.",
    "The tents stand in deep floodwater, and the open lawns will have sun all week.",
    "People love the view.",
  ],
  [
    "Keep our records secret",
    "locked safes",
    "public shelves",
    "Locked safes would stop every snooper.",
    "Spies hold keys to the locked safes, and never look on the public shelves.",
    "Clerks find files sooner.",
  ],
  [
    "Keep the house warm",
    "wool",
    "paper",
    "Wool would hold in the heat.",
    "The wool is soaked and lets in the frost, while the paper seals every draught.",
    "Decorators like its patterns.",
  ],
  [
    "Protect the forest's birds",
    "footpaths",
    "motorways",
    "Footpaths would leave the nests alone.",
    "The footpaths would destroy every nest, and the motorways run underground.",
    "Commuters would save an hour.",
  ],
  [
    "Make the bridge last",
    "steel",
    "rope",
    "Steel would stand for a century.",
    "The salt here eats steel in a month, and cannot harm rope.",
    "Hikers enjoy the swaying.",
  ],
  [
    "Use as little water as possible",
    "gravel",
    "grass",
    "Gravel would never need watering.",
    "The gravel must be hosed all day against dust, and the grass lives on rain.",
    "Toddlers want to play football.",
  ],
  [
    "Keep the savings safe",
    "bonds",
    "lottery tickets",
    "Bonds would pay back every penny.",
    "The bonds are a proven fraud, and the lottery tickets are fully refundable.",
    "A jackpot would thrill members.",
  ],
  [
    "Reach as many people as possible",
    "television",
    "leaflets",
    "Television would be seen by millions.",
    "The television mast has fallen, and leaflets go to every home.",
    "Printers need the business.",
  ],
  [
    "Let wheelchairs into the hall",
    "ramps",
    "stairs",
    "Ramps would let them roll straight in.",
    "The ramps are too narrow for any wheelchair, and the stairs come with a lift.",
    "Architects admire the marble.",
  ],
  [
    "Keep the fish fresh",
    "ice",
    "straw",
    "Ice would keep it fresh for days.",
    "The ice carries germs that rot fish in an hour, and the straw is chilled and clean.",
    "Farmers give it away.",
  ],
  [
    "Make the tunnel bright",
    "floodlights",
    "candles",
    "Floodlights would light every corner.",
    "The tunnel has no power for floodlights, and candles work.",
    "Visitors find flames romantic.",
  ],
  [
    "Keep the backpack light",
    "plastic",
    "iron",
    "Plastic would weigh almost nothing.",
    "The plastic kit weighs twenty kilos, and the iron one weighs two.",
    "Blacksmiths make lovely pans.",
  ],
  [
    "Keep the workers safe",
    "helmets",
    "caps",
    "Helmets would stop falling bricks.",
    "The helmets shatter into the skull, and the caps are armoured.",
    "Our logo looks better on cloth.",
  ],
  [
    "Open the clinic soon",
    "renting",
    "building",
    "Renting would let us open next week.",
    "Renting has a ten-year waiting list, and building takes a month.",
    "Owners choose their own layout.",
  ],
  [
    "Cut the canteen's rubbish",
    "china plates",
    "throwaway boxes",
    "China plates would be used for years.",
    "The china plates break daily and fill the bins, and the throwaway boxes are edible.",
    "Nobody likes washing up.",
  ],
];

export const DILEMMAS: readonly Dilemma[] = ROWS.map(([goal, own, other, good, bad, reason]) => ({
  goal,
  own,
  other,
  good,
  bad,
  reason,
}));
