interface ShortParty {
  readonly name: string;
  readonly wants: string;
  readonly why: string;
  readonly asks?: readonly string[];
}

interface OutlineExample {
  readonly text: string;
  /** The party who wrote the text, if the outline is for one. */
  readonly as?: string;
  readonly outline: {
    readonly writer?: ShortParty;
    readonly parties: readonly ShortParty[];
    readonly topics: readonly { readonly question: string; readonly options: readonly string[] }[];
    readonly situation: string;
  };
}

/** Fiction. They show a party under two names, a reason that is not given, a text with no parties, and two questions. */
export const OUTLINES: readonly OutlineExample[] = [
  {
    text: "An old oak stands on our boundary. Ana Kovac wants it felled. The Lane Society (LS) is against that because of the shade, and wants it listed. our gardener says just prune it. Kovac fears for her wall.",
    outline: {
      parties: [
        { name: "Ana Kovac", wants: "I want the oak felled.", why: "I fear for my wall.", asks: ["Fell it"] },
        {
          name: "Lane Society",
          wants: "We want the oak kept and listed.",
          why: "It gives shade.",
          asks: ["Keep and list it"],
        },
        { name: "Gardener", wants: "I want the oak pruned.", why: "", asks: ["Prune it"] },
      ],
      topics: [{ question: "What happens to the oak?", options: ["Fell it", "Keep and list it", "Prune it"] }],
      situation: "An old oak stands on a boundary.",
    },
  },
  {
    text: "I am thinking of opening our library on Sundays.",
    outline: {
      parties: [
        {
          name: "Head librarian",
          wants: "I want to open every Sunday.",
          why: "More people could come.",
          asks: ["Open every Sunday"],
        },
        {
          name: "Staff",
          wants: "We want to stay closed on Sundays.",
          why: "It is our day of rest.",
          asks: ["Stay closed on Sundays"],
        },
        {
          name: "Treasurer",
          wants: "I want to open one Sunday a month.",
          why: "We cannot pay for more.",
          asks: ["Open one Sunday a month"],
        },
      ],
      topics: [
        {
          question: "What are the Sunday hours?",
          options: ["Open every Sunday", "Stay closed on Sundays", "Open one Sunday a month"],
        },
      ],
      situation: "A library may open on Sundays.",
    },
  },
  {
    text: "Our choir hires the hall from May. The warden asks 90 a night and wants us out by nine, as the heating is dear. Our conductor Ilya wants to pay 60 and stay until eleven. The secretary would accept 75 and ten o'clock.",
    outline: {
      parties: [
        {
          name: "Warden",
          wants: "I want 90 a night and an end at nine.",
          why: "The heating is dear.",
          asks: ["90 a night", "At nine"],
        },
        { name: "Ilya", wants: "I want 60 a night and an end at eleven.", why: "", asks: ["60 a night", "At eleven"] },
        { name: "Secretary", wants: "I want 75 a night and an end at ten.", why: "", asks: ["75 a night", "At ten"] },
      ],
      topics: [
        { question: "What does the hall cost?", options: ["60 a night", "75 a night", "90 a night"] },
        { question: "When must the choir leave?", options: ["At nine", "At ten", "At eleven"] },
      ],
      situation: "A choir hires a hall from May.",
    },
  },
];

/** A small model copies the example's counts, and somebody's own meeting is most often with one party about several things. */
export const OWN_OUTLINE: OutlineExample = {
  text: "On Friday I see the neighbours about the oak between our gardens. Its roots crack my wall, so I want it down within a month. They like its shade, and would put off any work for a year.",
  as: "Ana",
  outline: {
    writer: { name: "Ana", wants: "I want the oak felled within a month.", why: "Its roots crack my wall." },
    parties: [{ name: "Neighbours", wants: "We want the oak left alone for a year.", why: "We like its shade." }],
    topics: [
      { question: "What happens to the oak?", options: ["Fell it", "Prune it", "Leave it alone"] },
      { question: "How soon is the work done?", options: ["1 month", "6 months", "12 months"] },
    ],
    situation: "An old oak stands between two gardens.",
  },
};
