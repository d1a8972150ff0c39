// Fiction, written after the verdict's thresholds were fixed, and used nowhere else.
import { type Random, seeded, shuffled } from "../../src/core/random.js";

interface Subject {
  readonly situation: string;
  readonly parties: readonly string[];
  /** Each question's options, with a reason for each. */
  readonly topics: Readonly<Record<string, Readonly<Record<string, string>>>>;
}

const SUBJECTS: readonly Subject[] = [
  {
    situation: "A dry summer is forecast, and the valley's reservoir is a third full.",
    parties: ["Orchardists", "Brewery", "Anglers", "Waterworks", "Hoteliers", "Parish"],
    topics: {
      "How is the water shared?": {
        "Equal quotas": "Everybody understands a single figure printed on the bill",
        "A weekly auction": "Whoever needs another litre most will bid highest",
        "Historic rights": "Families planted trees on the strength of their deeds",
      },
      "Where does new supply come from?": {
        "Deeper boreholes": "The chalk below holds eleven years of rainfall",
        "A coastal pipeline": "Desalted seawater never depends on weather",
        "Mended mains": "A quarter of what is pumped leaks underground",
      },
    },
  },
  {
    situation: "An orchestra has lost its grant, and must plan next season.",
    parties: ["Strings", "Conductor", "Treasurer", "Patrons", "Stagehands", "Schools"],
    topics: {
      "What is played?": {
        "Film scores": "The space opera evening sold out within minutes",
        "New commissions": "Critics travel only for premieres",
        "Classical cycles": "Subscribers renew for the great symphonies",
      },
      "Where is it played?": {
        "The old hall": "Its plaster ceiling gives an unmatched warmth",
        "A touring tent": "Twelve market towns have never heard live brass",
        "Rented churches": "Vicars charge almost nothing on weekdays",
      },
    },
  },
  {
    situation: "A hospital's night wards are short of staff for the third winter.",
    parties: ["Nurses", "Surgeons", "Payroll", "Patients", "Porters", "Trustees"],
    topics: {
      "How are nights covered?": {
        "Rotating shifts": "Sharing the burden keeps resentment down",
        "Agency staff": "A telephone call fills any gap by evening",
        "A permanent night team": "Bodies adjust when the hours stay constant",
      },
      "What gives way?": {
        "Fewer planned operations": "Hip replacements can safely wait until spring",
        "Earlier discharge": "People recover faster in their own bedrooms",
        "A closed annexe": "That draughty building needs double the attendants",
      },
    },
  },
  {
    situation: "A mountain village expects twice as many walkers once the railway opens.",
    parties: ["Shepherds", "Innkeepers", "Rangers", "Guides", "Rescuers", "Residents"],
    topics: {
      "Who may climb?": {
        "Daily permits": "The summit path erodes beyond four hundred boots",
        "Unlimited access": "These hills have belonged to everyone for centuries",
        "Escorted parties": "Nobody with a leader has ever needed the helicopter",
      },
      "Who pays for the paths?": {
        "A bed tax": "Overnight guests barely notice two extra coins",
        "Parking charges": "Day trippers bring sandwiches and spend nothing",
        "Voluntary donations": "The honesty box raised nine thousand unprompted",
      },
    },
  },
  {
    situation: "The maintainers of a database library must agree on its next version.",
    parties: ["Founders", "Packagers", "Sponsors", "Newcomers", "Auditors", "Translators"],
    topics: {
      "What becomes of the old interface?": {
        "Immediate removal": "Half of all reported defects come from that layer",
        "Gradual retirement": "Banks upgrade only once in eighteen months",
        "Permanent support": "Abandoned programs still depend on every function",
      },
      "Who approves changes?": {
        "An elected committee": "Contributors stay where their voices count",
        "A single steward": "Coherent designs come from one imagination",
        "Any two reviewers": "Patches now rot for months awaiting signatures",
      },
    },
  },
];

/** Every named temperament but `follower`, which is one of the faults. */
const TEMPERAMENTS = [{}, "hardliner", "firebrand", "dealmaker", "diplomat", "analyst"];

const between = (random: Random, low: number, high: number): number => low + Math.floor(random() * (high - low + 1));

/** A conference of four actors, or of six at every seventh seed. With `agreed`, all have the same favourites. */
export function scenarioFor(seed: number, agreed: boolean): object {
  const random = seeded(seed, "scenario");
  const subject = SUBJECTS[seed % SUBJECTS.length];
  if (!subject) throw new RangeError("A seed is a whole number.");
  const topics = Object.entries(subject.topics).map(([question, reasons], at) => ({
    id: `t${at}`,
    question,
    options: Object.entries(reasons).map(([label, reason], place) => ({ id: `o${place}`, label, reason })),
    // Dealt in turn, so that every option has a backer.
    favourites: shuffled(random, [0, 1, 2, 0, 1, 2].slice(0, seed % 7 === 0 ? 6 : 4)),
  }));
  const actors = subject.parties.slice(0, topics[0]?.favourites.length).map((name, seat) => {
    const views = topics.map(({ id, options, favourites }) => {
      const best = options[favourites[agreed ? 0 : seat] ?? 0];
      const stake = between(random, 30, 70);
      const [second] = shuffled(
        random,
        options.filter((option) => option !== best),
      );
      const scoreOf = (option: unknown): number =>
        option === best ? stake : option === second ? between(random, 0, Math.floor(0.6 * stake)) : 0;
      return {
        scores: [id, Object.fromEntries(options.map((option) => [option.id, scoreOf(option)]))] as const,
        concern: { topic: id, for: best?.id, text: `${best?.reason}, say the ${name.toLowerCase()}.` },
      };
    });
    return {
      name,
      stance: `I look after what matters to the ${name.toLowerCase()}.`,
      scores: Object.fromEntries(views.map(({ scores }) => scores)),
      concerns: views.map(({ concern }) => concern),
      walkAway: between(random, 15, 40),
      traits: TEMPERAMENTS[between(random, 0, TEMPERAMENTS.length - 1)],
    };
  });
  return {
    title: `Fiction ${seed}`,
    situation: subject.situation,
    rule: random() < 0.5 ? "majority" : "unanimous",
    rounds: 2,
    topics: topics.map(({ id, question, options }) => ({
      id,
      question,
      options: Object.fromEntries(options.map((option) => [option.id, option.label])),
    })),
    actors,
  };
}
