import { expect, test } from "vitest";
import { catchUp } from "./appraise.js";
import { getHeldOption } from "./belief.js";
import { applyBrief, foldMind, hear, listUnvoiced, newMind } from "./mind.js";

const topic = { id: "term", question: "How long?", options: { short: "Short", long: "Long" } };
const concern = (text) => ({ topic: "term", for: "short", text });
const ferry = {
  name: "Ferry",
  stance: "The route barely pays.",
  scores: { term: { short: 10, long: 0 } },
  concerns: [concern("A bridge may open.")],
  secrets: ["We are broke."],
};
const told = (point, changes = {}) => ({
  seq: 1,
  turn: 1,
  topic: "term",
  speaker: point.source,
  gist: point.text,
  confidential: false,
  importance: 0.5,
  point,
  ...changes,
});

test("a change of card keeps memories, beliefs and private news, and replaces the rest", async () => {
  const before = newMind(ferry);
  const news = { id: "news", topic: "term", option: "long", side: "for", text: "No bridge.", source: null };
  hear(before, told(news, { confidential: true }));
  const { mind } = await catchUp(before, [topic], null);
  const changed = applyBrief(mind, { ...ferry, secrets: ["We are for sale."], traits: { risk: 1 } });
  expect(getHeldOption(changed, topic)).toBe("long");
  expect(changed.memories).toEqual(mind.memories);
  expect(changed.unsayable).toEqual(["We are for sale.", "No bridge."]);
  expect(changed.traits.risk).toBe(1);
});

test("after a change of card a voiced concern stays voiced, and a new one in its place does not", () => {
  const mind = newMind(ferry);
  hear(mind, told(mind.concerns[0]));
  const changed = applyBrief(mind, { ...ferry, concerns: [concern("Fuel is dear."), ...ferry.concerns] });
  expect(listUnvoiced(changed, "term").map(({ text }) => text)).toEqual(["Fuel is dear."]);
});

test("an invented option is valued by the new card's scores", () => {
  const mind = newMind(ferry);
  foldMind(mind, { type: "valued", topic: "term", option: "rolling", like: { short: 0.5, long: 0.5 } });
  const changed = applyBrief(mind, { ...ferry, scores: { term: { short: 40, long: 20, rolling: 0 } } });
  expect(changed.actor.scores.term.rolling).toBe(30);
});
