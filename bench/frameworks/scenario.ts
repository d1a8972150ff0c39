const OPTIONS = {
  bridge: "A bridge",
  tunnel: "A tunnel",
  ferry: "A larger ferry",
  causeway: "A causeway",
  none: "No change",
};

const STANCES = {
  Hauliers: "Lorries must cross at any hour, in any weather.",
  Residents: "The island should stay quiet, and nothing should spoil the view.",
  Ferrymen: "Ninety families live from the boats.",
  Farmers: "Stock and tractors must cross cheaply.",
  Treasury: "The county cannot borrow more.",
};

export const NAMES = Object.keys(STANCES);
export const OPTION_IDS = Object.keys(OPTIONS);

/** What the rules give five actors in an ordinary round. */
export const SPEECHES_A_ROUND = 4;

/** A meeting of five invented parties that lasts for at least `turns` speeches. */
export function buildMeeting(turns: number): object {
  const rounds = Math.ceil(turns / SPEECHES_A_ROUND);
  return {
    title: "The crossing",
    situation: "An island's only ferry is worn out. The county must choose what replaces it.",
    rounds,
    minRounds: rounds,
    topics: [{ id: "link", question: "How should the island be reached?", options: OPTIONS, closed: true }],
    actors: Object.entries(STANCES).map(([name, stance], seat) => ({
      name,
      stance,
      scores: { link: Object.fromEntries(OPTION_IDS.map((id, at) => [id, 100 - 20 * ((at - seat + 5) % 5)])) },
      concerns: [{ topic: "link", for: OPTION_IDS[seat], text: stance }],
    })),
  };
}
