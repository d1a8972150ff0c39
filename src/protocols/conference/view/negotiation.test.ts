import { expect, test } from "vitest";
import type { Logged } from "../../../core/event.js";
import { mayKnow } from "../../../core/view.js";
import { buildNegotiation } from "./negotiation.js";

const TOPICS = [
  { id: "term", question: "How long?", options: { short: "Two years", medium: "Five years", long: "Ten years" } },
  {
    ...{ id: "rent", question: "What rent?", range: { from: 80, to: 120, step: 10 } },
    options: Object.fromEntries([80, 90, 100, 110, 120].map((value) => [value, `${value} EUR`])),
  },
];
const FIRST = {
  Port: { term: "long", rent: "120" },
  Ferry: { term: "short", rent: "80" },
  Town: { term: "medium", rent: "100" },
};
const [DRAFT, SECOND] = ["100", "110"].map((rent) => ({ term: "medium", rent }));
const RIDER = { id: "R1", actor: "Chair", words: "The quay is mended first." };

const chair = (move: object) => ({ type: "chaired", actor: "Chair", move, text: "" });
const speak = (actor: string, move: object) => ({ type: "spoke", actor, move, text: "Words." });
const poll = (actor: string, tabled: object, instead?: object) => ({
  type: "polled",
  actor,
  package: tabled,
  accepts: !instead,
  instead,
});

/** Ferry comes to the town's term, and the port holds out for its rent, with the town as its secret ally. */
const LOG = [
  {
    type: "opened",
    setting: {
      topics: TOPICS,
      seats: Object.keys(FIRST).map((name) => ({ name })),
      chair: { name: "Chair" },
      rule: 3,
      rounds: 2,
    },
  },
  { type: "declared", positions: Object.entries(FIRST).map(([actor, positions]) => ({ actor, positions })) },
  chair({ kind: "introduce", topic: "term" }),
  { type: "caucused", audience: ["Port", "Town"], actor: "Town", kind: "join", term: { topic: "rent", option: "120" } },
  speak("Town", { kind: "argue", topic: "term", option: "medium" }),
  speak("Ferry", { kind: "concede", topic: "term", option: "medium", from: "short", persuader: "Town" }),
  chair({ kind: "draft", package: DRAFT }),
  poll("Ferry", DRAFT),
  poll("Port", DRAFT, SECOND),
  poll("Town", DRAFT),
  chair({ kind: "put", package: SECOND, riders: ["R1"], adds: [RIDER] }),
  ...Object.keys(FIRST).map((actor) => ({ type: "voted", actor, accepts: actor !== "Ferry" })),
  { type: "counted", package: SECOND, accepted: ["Port", "Town"], passed: false },
].map((event, seq) => ({ audience: "all", ...event, seq, step: String(seq) }) as Logged);

test("a topic's course has each move at its moment, and a vote of the whole room is one moment", () => {
  const [term, rent] = buildNegotiation(LOG).topics;
  expect(term?.moments.slice(1)).toEqual([
    { label: "Turn 2", turn: 2, moves: [{ actor: "Ferry", option: "medium" }], tabled: null },
    { label: "Draft", turn: 2, moves: [], tabled: "medium" },
    { label: "Straw vote", turn: 2, moves: [{ actor: "Port", option: "medium" }], tabled: "medium" },
  ]);
  expect(
    rent?.moments.map(({ label, moves }) => [label, ...moves.map(({ actor, option }) => `${actor} ${option}`)]),
  ).toEqual([
    ["Opening", "Port 120", "Ferry 80", "Town 100"],
    ["Draft"],
    ["Straw vote", "Port 110", "Ferry 100"],
    ["Draft"],
    ["Final vote", "Town 110"],
  ]);
  expect([rent?.options.map(({ value }) => value), rent?.agreed]).toEqual([[80, 100, 110, 120], null]);
});

test("each draft has its changes from the last, and each actor's last word on it", () => {
  const [first, second, ...more] = buildNegotiation(LOG).drafts;
  expect(more).toEqual([]);
  expect(first).toMatchObject({ by: "Chair", riders: [], passed: null });
  expect(first?.answers).toContainEqual({ actor: "Port", accepts: false, wants: ["110 EUR"] });
  expect(second).toMatchObject({ passed: false, riders: [{ words: RIDER.words, change: "added" }] });
  expect(second?.terms).toEqual([
    { question: "How long?", words: "Five years" },
    { question: "What rent?", words: "110 EUR", was: "100 EUR" },
  ]);
  expect(second?.answers.map(({ accepts }) => accepts)).toEqual([true, false, true]);
});

test("an actor leans towards whoever it moved to and named, and only allies know of an alliance", () => {
  expect(buildNegotiation(LOG).leanings[0]).toMatchObject({ strength: 3 });
  const find = (viewer: string, actor: string, towards: string) =>
    buildNegotiation(LOG.filter((event) => mayKnow(viewer, event))).leanings.find(
      (each) => each.actor === actor && each.towards === towards,
    );
  expect(find("Port", "Ferry", "Town")).toMatchObject({ topics: 2, backings: 1, alliance: null });
  expect(find("Port", "Town", "Ferry")).toBeUndefined();
  expect(find("Port", "Port", "Town")?.alliance).not.toBeNull();
  expect(find("Ferry", "Port", "Town")?.alliance).toBeNull();
});
