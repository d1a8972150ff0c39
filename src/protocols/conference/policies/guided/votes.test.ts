import { expect, test } from "vitest";
import { fluentModel, harbour, playHarbour } from "../../conference.fixture.js";
import { conferenceDeliverables } from "../../report/deliverables.js";

const playMute = (latitude) =>
  playHarbour(harbour(), { model: fluentModel({ weigh: () => null, say: () => "" }), profile: { latitude } });
const reportOf = (played) =>
  conferenceDeliverables(played)
    .map(({ content }) => content)
    .join("\n");

test.each(["free", "guided"])(
  "a %s model with no usable answer signs nothing, and the report counts it",
  async (latitude) => {
    const played = await playMute(latitude);
    expect(played.run.outcome).toMatchObject({ deal: null, accepted: [] });
    expect(reportOf(played)).toMatch(/In \d+ of \d+ votes the model gave no usable answer/);
    expect(reportOf(played)).toContain("No usable answer, which counts as against");
  },
);

test("the chair does not say that an actor refused when its model gave no vote", async () => {
  const played = await playMute("free");
  const nonVoters = played.all("voted").flatMap(({ actor, unanswered }) => (unanswered ? actor : []));
  const [counted, unheard] = played.all("chaired").at(-1).text.split("I have no vote from");
  expect(nonVoters).not.toEqual([]);
  expect(nonVoters.filter((name) => counted.includes(name) || !unheard?.includes(name))).toEqual([]);
});

test.each([
  ["free", "I have nothing to add.", "passes"],
  ["guided", "I have no answer on this draft yet.", "gives no answer on the draft"],
])("an actor whose %s model gave no answer is never said to refuse", async (latitude, words, caption) => {
  const played = await playMute(latitude);
  const polls = played.all("polled");
  const afterSilence = played
    .all("spoke")
    .filter(({ seq, actor }) => polls.findLast((poll) => poll.seq < seq && poll.actor === actor)?.unanswered);
  expect(new Set(afterSilence.map(({ text }) => text))).toEqual(new Set([words]));
  expect(reportOf(played)).toContain(caption);
  const isUnanswered = ({ actor, round }) =>
    polls.filter((poll) => poll.actor === actor)[round - 1]?.unanswered === true;
  expect(played.state.room.answers.filter(isUnanswered)).toEqual([]);
  for (const { text, unanswered } of played.all("caucused")) expect(text.includes("no answer")).toBe(!!unanswered);
});
