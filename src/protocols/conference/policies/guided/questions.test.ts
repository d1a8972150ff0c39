import { expect, test } from "vitest";
import { harbour, playHarbour } from "../../conference.fixture.js";

const SEEDS = Array.from({ length: 30 }, (_, at) => at + 1);

async function listSpeeches(actors) {
  const runs = await Promise.all(SEEDS.map((seed) => playHarbour(harbour({}, actors), { seed })));
  return runs.map(({ all }) => all("spoke"));
}

test("an actor with no point of its own asks one who has not been heard, who then tells what it knows", async () => {
  const exchanges = (await listSpeeches({ Islanders: { concerns: [] } })).flatMap((spoken) =>
    spoken.flatMap((asked, at) => (asked.move.kind === "ask" ? { asked, answer: spoken[at + 1] } : [])),
  );
  expect(exchanges.map(({ asked }) => asked.actor)).toContain("Islanders");
  expect(exchanges.map(({ answer }) => answer.actor)).toEqual(exchanges.map(({ asked }) => asked.move.target));
  // By the second topic, a trade may have bound it to an option for which it has no point.
  const first = exchanges.filter(({ answer: { actor, move } }) => actor !== "Islanders" && move.topic !== "rent");
  expect(new Set(first.map(({ answer }) => answer.move.point?.source === answer.actor))).toEqual(new Set([true]));
});

test("where nobody has reasons to give, no turn is spent on asking for them", async () => {
  const none = { concerns: [] };
  const spoken = (await listSpeeches({ Port: none, Ferry: none, Islanders: none })).flat();
  expect([spoken.length > 0, spoken.filter(({ move }) => move.kind === "ask")]).toEqual([true, []]);
});
