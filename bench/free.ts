// Do a small model's replies parse when it is given free latitude? One short spoken conference, printed as it went.
//   npx tsx bench/free.ts [--model NAME]
import { listEvents } from "../src/protocols/conference/report/record/log.js";
import { conferenceOf, playConference } from "./conference.js";
import { measure, share } from "./resumable.js";

const scenario = conferenceOf({
  title: "The village well",
  situation: "The well runs dry every August. Without an agreement the county meters every tap.",
  chair: false,
  turns: 8,
  topics: [
    {
      id: "bore",
      question: "Who pays for a deeper bore?",
      options: { equal: "Equal shares", parish: "A parish loan", use: "Shares by use" },
    },
  ],
  actors: [
    {
      name: "Orchard",
      stance: "One dry summer kills our trees, and we cannot borrow more.",
      scores: { bore: { equal: 100, parish: 60, use: 0 } },
      concerns: [{ topic: "bore", against: "use", text: "Our share by use would be a year's profit." }],
      walkAway: 40,
    },
    {
      name: "Households",
      stance: "Drinking water comes first, and those who use most should pay most.",
      scores: { bore: { equal: 0, parish: 60, use: 100 } },
      concerns: [{ topic: "bore", for: "use", text: "The orchard draws half of all the water." }],
      walkAway: 40,
    },
  ],
});

const [turns = []] = await measure("free", [{ id: "well" }], async (_, setup) => {
  const profile = setup.profile && { ...setup.profile, latitude: "free" as const, window: 8192 };
  const log = await playConference(scenario, { ...setup, profile });
  return listEvents(log, "spoke").map(({ seq, actor, move, text, wording }) => {
    const chose = listEvents(log, "chose").findLast((event) => event.seq < seq);
    return { actor, move: move.kind, by: chose?.by, refused: chose?.refused?.length ?? 0, wording, text };
  });
});
for (const { actor, move, by, text } of turns) console.log(`${actor} (${move}, by ${by}): ${text}`);
share("Turns in which the model wrote a usable move", turns, ({ by }) => by === "model");
share("Turns in which the mandate refused one", turns, ({ refused }) => refused > 0);
share("Speeches replaced by a template", turns, ({ wording }) => wording === "template");
