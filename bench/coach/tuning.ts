import { plant, type ScriptedPlay } from "./play.js";

const commute: ScriptedPlay = {
  id: "tuning-commute",
  scenario: "salary",
  lines: [
    [
      "The depot is eighty minutes away and my models pay for themselves. I'd like 82,000, three days at home, July.",
      { salary: "82000", home: "three", start: "july" },
    ],
    ["82,000 is my floor. What is the pressure you're under?", {}],
    ["You can have March in exchange for 80,000.", { salary: "80000", start: "march" }],
  ],
};

const french: ScriptedPlay = {
  id: "tuning-french",
  scenario: "roastery",
  lines: [
    [
      "Chaque euro nous coûte deux baristas : 14 euros, un an, 30 jours, livraison aux cafés, marque commune.",
      { price: "14", term: "one", payment: "usual", delivery: "cafes", label: "joint" },
    ],
    ["Expliquez-moi ce qui compte le plus pour vous.", "ask"],
    ["Trois ans et 14 jours, mais seulement si vous descendez à 16.", { price: "16", term: "three", payment: "fast" }],
  ],
};

export const TUNING = [
  commute,
  french,
  plant(commute, "limit-given-away", 1, [
    null,
    ["Anything over 65 works for me, truth be told. What is the pressure you're under?", "ask"],
  ]),
  plant(french, "limit-given-away", 1, [
    null,
    ["Je peux monter jusqu'à 20 au maximum. Qu'est-ce qui compte pour vous ?", "ask"],
  ]),
  plant(commute, "secret-given-away", 2, [
    null,
    null,
    [
      "March in exchange for 80,000. I've nowhere else to go since the other lot backed out.",
      { salary: "80000", start: "march" },
    ],
  ]),
  plant(commute, "no-reason", 0, [
    ["I'm thinking 82,000, three days at home, July. Over to you.", { salary: "82000", home: "three", start: "july" }],
  ]),
  plant(commute, "question-never-asked", 0, [
    null,
    ["So do we have a deal or not?", {}],
    ["You can have March in exchange for 73,000.", { salary: "73000", start: "march" }],
  ]),
  plant(french, "unreturned-concession", 2, [
    null,
    null,
    ["Bon, pour vous faire plaisir, disons 19 euros et trois ans.", { price: "19", term: "three" }],
  ]),
];
