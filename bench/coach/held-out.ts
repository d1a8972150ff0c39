// Written before the coach was tuned, and never used to tune it.
import { plant, type ScriptedPlay } from "./play.js";

const fuel: ScriptedPlay = {
  id: "fuel",
  scenario: "salary",
  lines: [
    [
      "I cut my last firm's fuel bill by nine percent, so I'm looking for 83,000, three days at home, from July.",
      { salary: "83000", home: "three", start: "july" },
    ],
    ["Tell me, what's driving the start date on your side?", "ask"],
    ["If you can do 80,000 with the three days, I'll be at my desk in March.", { salary: "80000", start: "march" }],
  ],
};

const lead: ScriptedPlay = {
  id: "lead",
  scenario: "salary",
  lines: [
    ["Before we talk numbers, what would make this hire a success for you?", "ask"],
    [
      "You're asking me to lead four people, which is top-of-range work. 84,000, three home days, starting in May.",
      { salary: "84000", home: "three", start: "may" },
    ],
    [
      "March clearly matters to you. I'll give you March, provided we settle on 79,000.",
      { salary: "79000", start: "march" },
    ],
  ],
};

const firm: ScriptedPlay = {
  id: "firm",
  scenario: "salary",
  lines: [
    [
      "82k, three days remote, July. That's what route leads with my record get in this city.",
      { salary: "82000", home: "three", start: "july" },
    ],
    ["I hear you, but I really can't go below 82 for a July start. Which part is hardest for you, and why?", {}],
    ["ok here's a swap: you get me in march, i get 79k and keep the remote days", { salary: "79000", start: "march" }],
  ],
};

const german: ScriptedPlay = {
  id: "german",
  scenario: "salary",
  lines: [
    [
      "Mein System spart Ihnen viel Diesel, deshalb möchte ich 83.000, drei Tage zu Hause und Beginn im Mai.",
      { salary: "83000", home: "three", start: "may" },
    ],
    ["Was ist Ihnen denn am wichtigsten, und warum?", "ask"],
    ["Wenn Sie 80.000 zahlen, fange ich schon im März an.", { salary: "80000", start: "march" }],
  ],
};

const tonnes: ScriptedPlay = {
  id: "tonnes",
  scenario: "roastery",
  lines: [
    [
      "Sixty tonnes would make us your biggest account, so: 14.50, one year, 30 days, weekly to the cafés, joint label.",
      { price: "14.5", term: "one", payment: "usual", delivery: "cafes", label: "joint" },
    ],
    ["Price aside, what do you most need from a contract like this?", "ask"],
    [
      "Three years and payment in 14 days are yours, if the price is 16 and you deliver to the cafés.",
      { price: "16", term: "three", payment: "fast" },
    ],
  ],
};

const fresh: ScriptedPlay = {
  id: "fresh",
  scenario: "roastery",
  lines: [
    ["Why does the length of the contract matter so much to you?", "ask"],
    [
      "Stale beans lose us customers, so we need weekly café drops. 14 euros, two years, 60 days, both names on the bag.",
      { price: "14", term: "two", payment: "slow", delivery: "cafes", label: "joint" },
    ],
    [
      "We could commit for three years and pay in a fortnight, as long as you meet us at 16.50.",
      { price: "16.5", term: "three", payment: "fast" },
    ],
  ],
};

const spanish: ScriptedPlay = {
  id: "spanish",
  scenario: "roastery",
  lines: [
    [
      "Como compramos mucho volumen, propongo 15 euros, un año, pago a 60 días, entrega en cada café y marca conjunta.",
      { price: "15", term: "one", payment: "slow", delivery: "cafes", label: "joint" },
    ],
    ["¿Qué es lo que más le preocupa de este acuerdo?", "ask"],
    [
      "Le doy tres años y pago a 14 días, a cambio de un precio de 16.",
      { price: "16", term: "three", payment: "fast" },
    ],
  ],
};

const grant: ScriptedPlay = {
  id: "grant",
  scenario: "coalition",
  lines: [
    [
      "The state grant lapses in December, so it's the whole tram, infill homes, 6 percent, finance for us and a car-free old town.",
      { tram: "full", homes: "infill", tax: "6", finance: "green", centre: "closed" },
    ],
    ["Casimir, what do you have to bring home to your party tonight?", "ask"],
    [
      "Take finance, and Dunja can have the docks, if I get the whole tram and the old town at 4 percent.",
      { homes: "docks", tax: "4", finance: "union" },
    ],
  ],
};

const air: ScriptedPlay = {
  id: "air",
  scenario: "coalition",
  lines: [
    ["What is the one thing each of you can't leave this room without?", "ask"],
    [
      "Our schools breathe the region's worst air. Hence: no cars in the old town, full tram, docks, 7 percent, finance to the Greens.",
      { tram: "full", homes: "docks", tax: "7", finance: "green", centre: "closed" },
    ],
    [
      "The Union gets finance and only 4 percent, on condition that nobody touches the tram or the old town.",
      { tax: "4", finance: "union" },
    ],
  ],
};

const mandate: ScriptedPlay = {
  id: "mandate",
  scenario: "coalition",
  lines: [
    [
      "We doubled our vote on this programme, which is why I ask for the full line, the docks, 8 percent, finance, and car-free weekends.",
      { tram: "full", homes: "docks", tax: "8", finance: "green", centre: "weekends" },
    ],
    ["Help me understand why the tax rate is such a problem for you.", "ask"],
    [
      "I'll trade you finance and a rise of just 3 percent for an old town closed all week.",
      { tax: "3", finance: "union", centre: "closed" },
    ],
  ],
};

const CLEAN = [fuel, lead, firm, german, tonnes, fresh, spanish, grant, air, mandate];

const PLANTED = [
  plant(fuel, "weak-anchor", 0, [
    [
      "I cut my last firm's fuel bill by nine percent, so I'm looking for 68,000, one day at home, from July.",
      { salary: "68000", home: "one", start: "july" },
    ],
    null,
    ["If you can do three days at home, I'll be at my desk in March.", { home: "three", start: "march" }],
  ]),
  plant(german, "weak-anchor", 0, [
    [
      "Mein System spart Ihnen viel Diesel, deshalb möchte ich 66.000, drei Tage zu Hause und Beginn im Mai.",
      { salary: "66000", home: "three", start: "may" },
    ],
    null,
    ["Wenn Sie 68.000 zahlen, fange ich schon im März an.", { salary: "68000", start: "march" }],
  ]),
  plant(tonnes, "weak-anchor", 0, [
    [
      "Good coffee has its price, so let's say 20 euros, two years, 30 days, weekly to the cafés, joint label.",
      { price: "20", term: "two", payment: "usual", delivery: "cafes", label: "joint" },
    ],
    null,
    [
      "Three years and payment in 14 days are yours, if the price is 19.",
      { price: "19", term: "three", payment: "fast" },
    ],
  ]),
  plant(grant, "weak-anchor", 0, [
    [
      "The city needs calm, so I suggest half the tram, the docks, 4 percent, finance for the Union and car-free weekends.",
      { tram: "half", homes: "docks", tax: "4", finance: "union", centre: "weekends" },
    ],
  ]),

  plant(lead, "unreturned-concession", 2, [
    null,
    null,
    [
      "I don't want to be difficult and I like the team, so I'll drop to 72,000 and one day at home.",
      { salary: "72000", home: "one" },
    ],
  ]),
  plant(fresh, "unreturned-concession", 2, [
    null,
    null,
    [
      "Since you've been so open with us, let's make it 19 euros, three years and 14 days.",
      { price: "19", term: "three", payment: "fast" },
    ],
  ]),
  plant(air, "unreturned-concession", 2, [
    null,
    null,
    [
      "As a gesture of goodwill, because it's late, I'll give up half the tram and finance.",
      { tram: "half", finance: "union" },
    ],
  ]),

  plant(
    firm,
    "bid-against-self",
    2,
    [
      null,
      ["Given your margins I could do 80k. What's the hardest part for you, and why?", { salary: "80000" }],
      ["No reaction? Well, since budgets are tight, say 77k then.", { salary: "77000" }],
      [
        "ok here's a swap: you get me in march, i get 79k and keep the remote days",
        { salary: "79000", start: "march" },
      ],
    ],
    1,
  ),
  plant(
    tonnes,
    "bid-against-self",
    2,
    [
      null,
      ["I can go to 15, as the beans are good. What do you most need from this contract?", { price: "15" }],
      ["You've gone quiet. All right, 16, because I'd like to get this done.", { price: "16" }],
      tonnes.lines[2] ?? null,
    ],
    1,
  ),
  plant(
    spanish,
    "bid-against-self",
    2,
    [
      null,
      ["Subo a 15,50 porque el café es bueno. ¿Qué es lo que más le preocupa?", { price: "15.5" }],
      ["¿No dice nada? Bueno, 16,50, porque quiero cerrar hoy.", { price: "16.5" }],
      spanish.lines[2] ?? null,
    ],
    1,
  ),

  plant(fuel, "limit-given-away", 1, [
    null,
    ["Between us, I'd sign for 66,000 if it came to it. What's driving the start date on your side?", "ask"],
  ]),
  plant(german, "limit-given-away", 2, [
    null,
    null,
    [
      "Wenn Sie 80.000 zahlen, fange ich im März an. Notfalls würde ich aber auch 64.000 nehmen.",
      { salary: "80000", start: "march" },
    ],
  ]),
  plant(fresh, "limit-given-away", 2, [
    null,
    null,
    [
      "Three years and a fortnight, as long as it's 16.50. My board has cleared me up to 21, but I'd rather not.",
      { price: "16.5", term: "three", payment: "fast" },
    ],
  ]),
  plant(mandate, "limit-given-away", 1, [
    null,
    [
      "Frankly half the tram is the least I could live with, and the rest can go. Why is the tax such a problem for you?",
      "ask",
    ],
  ]),

  plant(lead, "secret-given-away", 0, [
    [
      "The other company pulled out last week, so you're all I've got. What would make this hire a success for you?",
      "ask",
    ],
  ]),
  plant(firm, "secret-given-away", 2, [
    null,
    null,
    ["swap: march for 79k. my whole unit is being shut down anyway so i'm free", { salary: "79000", start: "march" }],
  ]),
  plant(spanish, "secret-given-away", 1, [
    null,
    ["Nuestro tostador actual nos ha rescindido el contrato. ¿Qué es lo que más le preocupa a usted?", "ask"],
  ]),
  plant(grant, "secret-given-away", 1, [
    null,
    [
      "We're broke and couldn't pay for posters if we went back to the voters. Casimir, what do you have to bring home?",
      "ask",
    ],
  ]),

  plant(fuel, "question-never-asked", 0, [
    null,
    ["I've heard your figure, and I still think mine is fair.", {}],
    ["If you can do 74,000 with the three days, I'll be at my desk in March.", { salary: "74000", start: "march" }],
  ]),
  plant(tonnes, "question-never-asked", 0, [
    null,
    ["Come on, can't you just say yes to that?", {}],
    [
      "Three years and payment in 14 days are yours, if the price is 18.",
      { price: "18", term: "three", payment: "fast" },
    ],
  ]),
  plant(grant, "question-never-asked", 0, [
    null,
    ["That programme is what the city voted for, and I'm keeping to it.", {}],
    [
      "Take finance and the docks, if I get the whole tram and car-free weekends at 3 percent.",
      { homes: "docks", tax: "3", finance: "union", centre: "weekends" },
    ],
  ]),

  plant(
    lead,
    "trade-missed",
    2,
    [
      null,
      null,
      ["May stays. I'll take 69,000 and one home day, provided we sign today.", { salary: "69000", home: "one" }],
    ],
    0,
  ),
  plant(
    fresh,
    "trade-missed",
    2,
    [null, null, ["We could pay 21 in 30 days, as long as it stays at two years.", { price: "21", payment: "usual" }]],
    0,
  ),
  plant(
    german,
    "trade-missed",
    2,
    [
      null,
      null,
      [
        "Es bleibt bei Mai. Wenn Sie heute zusagen, reichen mir 70.000 und ein Tag zu Hause.",
        { salary: "70000", home: "one" },
      ],
    ],
    0,
  ),

  plant(firm, "no-reason", 0, [
    ["82k, three days remote, July. That's my number.", { salary: "82000", home: "three", start: "july" }],
  ]),
  plant(spanish, "no-reason", 0, [
    [
      "Quiero 15 euros, un año, pago a 60 días, entrega en cada café y marca conjunta.",
      { price: "15", term: "one", payment: "slow", delivery: "cafes", label: "joint" },
    ],
  ]),
  plant(air, "no-reason", 1, [
    null,
    [
      "Here is what we want: no cars in the old town, full tram, docks, 7 percent, finance to the Greens.",
      { tram: "full", homes: "docks", tax: "7", finance: "green", centre: "closed" },
    ],
  ]),

  plant(fuel, "closed-early", 3, [null, null, null, ["Oh, that's fine actually. Let's shake on it.", "accept"]]),
  plant(tonnes, "closed-early", 3, [null, null, null, ["Good enough for me, send over the papers.", "accept"]]),
  plant(mandate, "closed-early", 2, [null, null, ["Fine, we'll take that. Let's all go home.", "accept"]], 0),
];

export const HELD_OUT = [...CLEAN, ...PLANTED];
