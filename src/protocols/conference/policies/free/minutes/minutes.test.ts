import { expect, test } from "vitest";
import { scriptedModel } from "../../../../../models/scripted.fixture.js";
import { harbour, playHarbour } from "../../../conference.fixture.js";
import { chairSensibly, FREE, inOrder, writeFreeReply } from "../../../free.fixture.js";
import { filesOf } from "../../../report/record.fixture.js";

const SOUND = {
  summary: "The Port needs 12 cranes.",
  recommendations: [
    { action: "Count the cranes", owner: "Port", firstStep: "Walk the quay", why: "It matters", turns: [1] },
  ],
};

/** The Port speaks first. The minutes are `replies`, in order. */
async function play(replies: readonly unknown[], changes = {}, { chair, ...setup } = {} as Record<string, unknown>) {
  const opening = inOrder("turn", {
    Port: [{ moves: [{ kind: "comment" }], speech: "We need twelve new cranes by spring." }],
  });
  const actor = (asked) =>
    asked.purpose === "private talk" ? { notes: "zqnote", speech: "Only zqwhisper matters." } : opening(asked);
  const left = [...replies];
  const model = scriptedModel({
    say: (request) => writeFreeReply(request, { actor, chair }) ?? JSON.stringify(left.shift() ?? "nothing"),
    weigh: ({ choices }) => choices.map((_, at) => Number(at === 0)),
  });
  const played = await playHarbour(harbour({ rounds: 1, ...changes }), { model, profile: FREE, ...setup });
  const asked = played.calls.filter(({ purpose }) => purpose.startsWith("minutes"));
  const fates = played.all("overridden").filter(({ step }) => step === played.log.at(-1).step);
  return { ...played, asked, fates, minutes: played.all("minuted")[0]?.minutes };
}

test.each([{}, { chair: { absent: true } }])(
  "one request writes the minutes, and the resolution is made from them: %j",
  async (changes) => {
    const played = await play([SOUND], { ...changes, recommendations: 4 });
    expect(played.asked).toHaveLength(1);
    expect(JSON.stringify(played.asked[0].request)).toContain("recommendations is 4");
    const { resolution } = filesOf(played);
    expect(resolution).toContain("The Port needs 12 cranes.");
    expect(resolution).toContain("Owner: Port. First step: Walk the quay.");
  },
);

test("the writer of the minutes hears no private talk, note, goal or private news", async () => {
  let turns = 0;
  const chair = (asked) =>
    turns++ === 0 ? { action: "caucus", call: ["Port"], notes: "zqplan" } : chairSensibly(asked);
  const injects = [{ topic: "term", round: 1, to: ["Port"], text: "zqnews" }];
  const played = await play([SOUND], { injects, chair: { name: "Chair", goal: "zqgoal" } }, { chair });
  const heard = JSON.stringify(played.calls.filter(({ actor, purpose }) => actor === "Chair" && purpose === "chair"));
  for (const marker of ["zqwhisper", "zqplan", "zqgoal"]) expect(heard).toContain(marker);
  expect(JSON.stringify(played.asked)).not.toMatch(/zq[a-z]{4}/);
  const { transcript, resolution, sharedReport, privateTranscript } = filesOf(played);
  expect([transcript, resolution, sharedReport].join()).not.toContain("zq");
  for (const marker of ["zqwhisper", "zqnote", "zqplan", "zqnews"]) expect(privateTranscript).toContain(marker);
});

const [sound] = SOUND.recommendations;

test.each([
  [{ why: "It needs 14 cranes" }, "The figure 14"],
  [{ firstStep: "Order them within two months" }, "The figure 2"],
  [{ why: "The Port said “we need old cranes”" }, "Nobody said"],
  [{ firstStep: "Ring up Liebherr" }, "The name Liebherr"],
  [{ owner: "The Treasury" }, "must be one of the parties"],
  [{ turns: [999] }, "There is no speech 999"],
  [{ turns: [] }, "It cites no speech"],
  [{ firstStep: "" }, "is empty"],
])("a recommendation with %j is sent back once and then dropped, and the rest stands", async (fault, reason) => {
  const quoting = { ...sound, why: "The Port wants “twelve new cranes”" };
  const reply = { ...SOUND, recommendations: [{ ...sound, ...fault }, quoting] };
  const { asked, fates, minutes } = await play([reply, reply]);
  expect(JSON.stringify(asked[1].request)).toContain(reason);
  expect(fates.map(({ fate }) => fate)).toEqual(["sent back", "dropped"]);
  expect(minutes.recommendations).toEqual([quoting]);
});

test("a party is credited only with its own speeches, and a clause keeps its term's figures", async () => {
  const topics = [
    { id: "term", question: "How long?", options: { short: "3 years", medium: "5 years", long: "10 years" } },
    harbour().topics[1],
  ];
  const { all } = await play([SOUND], { topics });
  const other = all("spoke").findIndex(({ actor }) => actor !== "Port") + 1;
  const reply = {
    ...SOUND,
    clauses: [{ topic: "term", text: "The lease is long.", turns: [] }],
    exchanges: [{ party: "Port", gave: "time", got: "money", turns: [other] }],
  };
  const { fates, minutes } = await play([reply, SOUND], { topics });
  expect(fates.map(({ what, fate }) => `${what} ${fate}`)).toEqual(["clause sent back", "exchange sent back"]);
  expect(minutes.summary).toBe(SOUND.summary);
});

test("with no usable minutes, code words the resolution and the failure is counted", async () => {
  const played = await play([]);
  expect(played.run.status).toBe("finished");
  expect(played.fates).toMatchObject([{ what: "minutes", fate: "replaced" }]);
  expect(filesOf(played).resolution).toContain("Code computed this resolution");
});

test("a silent run asks for no minutes", async () => {
  expect((await play([SOUND], {}, { silent: true })).asked).toEqual([]);
});
