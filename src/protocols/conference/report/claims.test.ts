import fc from "fast-check";
import { expect, test } from "vitest";
import { seeded } from "../../../core/random.js";
import { variedModel } from "../../../lab/study/study.fixture.js";
import { listDebriefLines } from "../../../report/debrief.js";
import { buildDebrief } from "../coach/coach.js";
import { harbour as playable, playHarbour } from "../conference.fixture.js";
import { listMoves } from "../rules/events.js";
import { DEAL, filesOf, harbour, LONG, LOW, logOf, polled, SHORT, spoke, vote } from "./record.fixture.js";

const ALL = ["Port", "Ferry", "Town"];
const plain = (html: string) => html.replace(/<style>.*?<\/style>/gs, "").replace(/<[^>]*>/g, " ");

test("an actor that concedes for a reason of its own is not said to have been moved by itself", () => {
  const point = { id: "p", ...LONG, text: "We need the quay too.", source: "Ferry" };
  const { report } = filesOf({ log: logOf([spoke("Ferry", { kind: "concede", ...LONG, from: "short", point })]) });
  expect(report).not.toContain("after a point made by Ferry");
  expect(report).toContain("with a reason of their own");
});

test("an endorsement gives up the speaker's first position, and never the option that it got", () => {
  const endorsed = (actor: string, give: object, get: object) =>
    filesOf({ log: logOf([spoke(actor, { kind: "endorse", package: DEAL, give, get }), vote(ALL)]) }).resolution;
  expect(endorsed("Ferry", LONG, LOW)).toContain("**Given:** Gives up “Two years”, and accepts “Ten years”.");
  expect(endorsed("Ferry", LOW, LONG)).not.toContain("**Given:**");
});

test("a signer that got its own invention, or more than it asked on a range, is credited with it", () => {
  const invents = spoke("Port", { kind: "argue", topic: "term", option: "five", adds: "Five years" });
  const { resolution } = filesOf({ log: logOf([invents, vote(ALL, { term: "five", rent: "low" })]) });
  expect(resolution).toContain("| Port | “Ten years” and “A high rent”. | “Five years”. |");

  const topics = [{ id: "rent", question: "What rent?", options: {}, range: { from: 0, to: 200, step: 10 } }];
  const actors = harbour.actors.map((actor, at) => ({ ...actor, positions: { rent: at === 0 ? "100" : "50" } }));
  const beaten = filesOf({ log: logOf([vote(ALL, { rent: "120" })], { topics, actors }) }).resolution;
  expect(beaten).toContain("| Ferry |");
  expect(beaten).not.toContain("| Port |");
});

test("an actor that objected in a straw vote is not said to have voiced no objection", () => {
  const log = logOf([polled("Town", false, { ...DEAL, term: SHORT.option }), vote(ALL)]);
  expect(filesOf({ log }).resolution).not.toMatch(/No objection/);
});

test("an actor whose model gave no vote is not said to have refused", () => {
  const votes = vote(["Port", "Ferry"]).map((event) =>
    event.type === "voted" && event.actor === "Town" ? { ...event, unanswered: true as const } : event,
  );
  const files = filesOf({ log: logOf([polled("Town", true), votes]) });
  expect(files.resolution).toContain("Town gave no usable vote");
  expect(Object.values(files).join()).not.toMatch(/Town refused|Refused by: Town|>Refused/);
});

/** A free model that writes any move at all, inventions among them, and weighs at random. */
function erraticModel(seed: number) {
  const model = variedModel();
  const random = seeded(seed, "moves");
  const one = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)];
  const terms = ["term:short", "term:medium", "term:long", "rent:low", "rent:high"];
  const move = () => ({
    kind: one(["argue", "challenge", "concede", "trade", "accept", "decline", "offer", "endorse", "endorse"]),
    option: one(terms),
    newOption: one(["", "", "A rolling lease"]),
    target: one(["Port", "Ferry", "Islanders"]),
    give: one(terms),
    get: one(terms),
    changes: [one(terms)],
    point: one(["", `Fact ${random()} matters.`, "Dredging alone eats the present rent.", "The quay is old."]),
    probability: 1,
  });
  const reply = (object: object) => ({ text: JSON.stringify(object), cut: false });
  async function say(request, context) {
    const [schema, heard] = [request.schema ?? "", request.messages].map((each) => JSON.stringify(each));
    if (schema.includes("newOption")) return reply({ moves: [move(), move(), move()] });
    // In every other run, the chair puts the invention to the vote.
    const puts = seed % 2 === 0 && schema.includes("newRiders") && heard.includes("added term:new-4");
    return puts ? reply({ action: "put", terms: ["term:new-4", "rent:low"] }) : model.say(request, context);
  }
  return { ...model, say };
}

const runs = fc.record({
  seed: fc.integer({ min: 1, max: 9999 }),
  player: fc.constantFrom("none", "guided", "free", "free"),
  rule: fc.constantFrom("unanimous", "majority"),
  agenda: fc.constantFrom("in-order", "in-order", "together"),
  walkAway: fc.constantFrom(0, 40, 70),
});

test("what the reports and the debrief say of a run is what its log shows", async () => {
  const checked = new Set<string>();
  const property = fc.asyncProperty(runs, async ({ seed, player, rule, agenda, walkAway }) => {
    const cards = { Port: { walkAway, redLines: { term: ["short"] } }, Ferry: { walkAway } };
    const model = { none: undefined, guided: variedModel(), free: erraticModel(seed) }[player];
    const profile = { latitude: player === "free" ? "free" : "guided" };
    const played = await playHarbour(playable({ rule, agenda, rounds: 2 }, cards), { seed, model, profile });
    const { all, log, state } = played;
    const [count] = all("counted");
    const { resolution, report } = filesOf(played);
    const debrief = listDebriefLines(buildDebrief(log, "Ferry", "id")).join("\n");

    const wordsOf = (choice = {}) => state.room.topics.flatMap(({ id, options }) => options[choice[id]] ?? []);
    const quotedIn = (text: string) => [...text.matchAll(/“(.*?)”/g)].map(([, words]) => words);
    const [tabled, speeches] = [wordsOf(count.package), all("spoke")];
    const moves = speeches.flatMap((speech) => listMoves(speech).map((move) => ({ ...speech, move })));
    const firstsOf = (actor: string) => wordsOf(state.room.first.get(actor));
    const isInvented = tabled.includes("A rolling lease");
    function hold(kind: string, text: string, claim: RegExp, isTrue: (...parts: string[]) => boolean): void {
      for (const [whole, ...parts] of text.matchAll(claim)) {
        checked.add(kind);
        expect(isTrue(...parts), whole).toBe(true);
      }
    }
    const isLost = (actor: string, words: string) => firstsOf(actor).includes(words) && !tabled.includes(words);

    hold("credit", plain(report), /(\w+) moved from [^.]*?after a point made by (\w+)/g, (mover, source) =>
      moves.some(
        ({ actor, move, seq }) =>
          actor === mover &&
          source !== mover &&
          move.kind === "concede" &&
          moves.some((each) => each.actor === source && each.seq < seq && each.move.point?.id === move.point?.id),
      ),
    );
    hold("loss", resolution, /^\| (\w+) \| (“.*?) \|/gm, (actor, lost) =>
      quotedIn(lost).every((words) => isLost(actor, words) && count.accepted.includes(actor)),
    );
    hold("price", resolution, /### (\w+) endorsed.*\n\n.*?Given:.*?“(.*?)”/g, isLost);
    hold("gain", resolution, /^\| \w+ \| “.*? \| (“.*)/gm, (got) =>
      quotedIn(got).every((words) => tabled.includes(words)),
    );
    hold("signers", resolution, /Accepted by: (.*?)\./g, (names) =>
      [...state.minds.keys()].every((name) => names.includes(name) === count.accepted.includes(name)),
    );
    hold("agreed", resolution, /### \d+\. (A .*)\n\n\*Agreed/g, (words) => count.passed && tabled.includes(words));
    hold("quotation", resolution, /\((\w+), \[speech (\d+)\]/g, (actor, at) => speeches[at - 1].actor === actor);
    hold("capitulation", resolution, /(\w+) capitulated/g, (actor) =>
      firstsOf(actor).every((words) => isLost(actor, words) && count.accepted.includes(actor)),
    );
    hold("red-line", debrief, /- (\w+) .*could never sign (.*?”)\./g, (actor, barred) =>
      quotedIn(barred).every((words) => actor === "Port" && words === "A short lease"),
    );
    hold("worth", debrief, /(?:deal|package) is worth [\d-]/g, () => !isInvented);
    hold("unknown", debrief, /(?:deal|package) is of unknown worth/g, () => isInvented);
    hold("best", debrief, /The best deal .*/g, () => !/The best deal .*rolling/.test(debrief));
  });
  const capitulation = { seed: 7, player: "none", rule: "majority", agenda: "together", walkAway: 0 } as const;
  await fc.assert(property, { seed: 1, numRuns: 41, examples: [[capitulation]] });
  const kinds = "agreed best capitulation credit gain loss price quotation red-line signers unknown worth";
  expect([...checked].sort().join(" ")).toBe(kinds);
}, 120_000);
