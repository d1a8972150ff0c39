import { expect, test } from "vitest";
import { harbour as playable, playHarbour } from "../conference.fixture.js";
import { FREE, freeModel, inOrder } from "../free.fixture.js";
import { computeChecklists } from "./checks/checklists.js";
import { chaired, DEAL, debate, filesOf, logOf, SECRET, spoke, TRADE, vote } from "./record.fixture.js";

const ALL = ["Port", "Ferry", "Town"];
const rider = (id: string, words: string) => ({ kind: "rider", id, words, owner: "Port", due: "June" }) as const;
const withRiders = (events, riders) =>
  events.map((event) => {
    if (event.type === "chaired") return { ...event, move: { ...event.move, riders } };
    return event.type === "counted" ? { ...event, riders } : event;
  });

test("every rider is in the deal, or shown with what became of it", () => {
  const demand = { kind: "offer", package: DEAL, changes: [], riders: ["R1", "R2"], gains: ["R1", "R2"] };
  const log = logOf([
    { ...spoke("Ferry", rider("R1", "Dredge the berth")), also: [rider("R2", "Paint the shed"), demand] },
    { ...spoke("Town", rider("R3", "Cap the fares")), also: [rider("R4", "Run at night")] },
    chaired({ kind: "draft", package: DEAL, riders: ["R1", "R2"] }),
    spoke("Town", { kind: "withdraw", rider: "R3" }),
    spoke("Port", { kind: "promise", words: "I will light the quay." }),
    withRiders(vote(ALL), ["R1"]),
  ]);
  const { transcript, resolution } = filesOf({ log });
  expect(transcript).toContain("(1, proposes rider R1; proposes rider R2; would sign with rider R1 and R2)");
  expect(transcript).toContain("> Rider R2: Paint the shed. (Owner: Port; due: June)");
  expect(resolution).toContain("| Rider R1, from Ferry, who made it a condition | Dredge the berth.");
  expect(resolution).toMatch(/Dropped from a later package: Paint the shed.*who made it a condition/);
  expect(resolution).toContain("Withdrawn: Cap the fares.");
  expect(resolution).toContain("In no package: Run at night.");
  expect(resolution).toMatch(/Promised outside the deal\n\n- Port: I will light the quay/);
});

test("a trade counts wherever it stands in a turn, and is shown as withdrawn once it is", () => {
  const [offered, accepted] = TRADE;
  const late = { ...accepted, move: { kind: "comment" }, also: [accepted.move] };
  const read = (...rest) => filesOf({ log: logOf([debate("term", offered, late, ...rest), vote(ALL)]) }).resolution;
  expect(read()).toContain("The deal honours it.");
  const withdrawn = read(spoke("Port", { kind: "withdraw", target: "Ferry" }));
  expect(withdrawn).toContain("Withdrawn by Port, in speech 3.");
  expect(withdrawn).not.toMatch(/honours|Keep the trade/);
});

test("the record says when a free chair's draft breaks a trade", () => {
  const draft = { ...chaired({ kind: "draft", package: { ...DEAL, rent: "high" } }), wording: "model", inReply: true };
  const { transcript } = filesOf({ log: logOf([debate("term", TRADE), draft]) });
  expect(transcript).toContain("It leaves out “A low rent”, on which Ferry and Port had agreed.");
});

test("talks that end in a walkout are finished with no deal, and say where the gap lay", () => {
  const log = logOf([spoke("Ferry", { kind: "leave" }, "Never."), chaired({ kind: "close" })]);
  const { resolution, seating, report } = filesOf({ log });
  expect(resolution).toContain("**No deal: the talks ended without a vote.** Ferry walked out");
  expect(resolution).toMatch(/Where the gap lay\n\n- How long is the lease\? Port for “Ten years”; Ferry and Town for/);
  expect(seating).toContain("WALKED OUT");
  expect(resolution + report).not.toMatch(/unfinished|not reached a vote/);
});

test("a citation has its place, a claim with no source its mark, and a vote its reason, with no secret in any", () => {
  const cites = [{ text: "The quay is cracked.", place: "survey.pdf, page 2" }];
  const speech = {
    ...spoke("Port", rider("R1", SECRET), "It is cracked. It costs $& millions."),
    cites,
    unsourced: ["It costs $& millions."],
  };
  const votes = vote(["Port", "Ferry"]).map((event) =>
    event.type === "voted" ? { ...event, text: `Too dear. ${SECRET}` } : event,
  );
  const files = filesOf({ log: logOf([speech, votes]) });
  expect(files.transcript).toMatch(/It is cracked\. It costs \S+ millions\.† /);
  expect(files.transcript).toContain("Source: survey.pdf, page 2, “The quay is cracked”.");
  expect(files.transcript).toContain("**Town:** *(refuses)* Too dear.");
  expect(files.resolution).toContain("**Town, refusing:** “Too dear.");
  expect(Object.values(files).join()).not.toContain("asked about the berth");
});

test("the private files show a bluff, an override and a signature that rests on an estimate, and the others do not", async () => {
  const turns = inOrder("turn", {
    Port: [
      { moves: [{ kind: "juggle" }] },
      {
        notes: "I am bluffing.",
        holds: ["term:medium"],
        moves: [
          { kind: "argue", option: "term:long" },
          { kind: "rider", point: "The town pays for the piling." },
        ],
        values: [{ item: "R1", points: 45, reason: "It pays the bank" }],
      },
    ],
  });
  const tabled = { terms: ["term:short", "rent:low"], riders: ["R1"] };
  const chair = inOrder("chair", {
    Chair: [
      { action: "discuss", topic: "term", call: ["Port"] },
      { action: "draft", ...tabled, vote: true },
      { action: "put", ...tabled },
    ],
  });
  const scenario = playable({ rounds: 1, minRounds: 1, chair: { name: "Chair" } });
  const played = await playHarbour(scenario, { model: freeModel({ actor: turns, chair }), profile: FREE });
  expect(played.run.outcome.accepted).toContain("Port");
  const { report, privateTranscript, ...shared } = filesOf(played);
  expect(privateTranscript).toContain("**Notes of Port:** I am bluffing.");
  expect(privateTranscript).toContain("Backs “A long lease” aloud, and privately thinks “A middling lease” best.");
  expect(report).toContain("Values rider R1 (The town pays for the piling.) at 45: “It pays the bank”.");
  expect(report).toContain("Port clears their limit of 40 only by their own estimate of rider R1");
  expect(report).not.toContain("Ferry clears their limit");
  expect(report).toMatch(/move<\/th><td[^>]*"Sent back">1</);
  expect(shared.sharedReport).toContain(`Code overrode a model ${played.all("overridden").length} times`);
  expect(Object.values(shared).join()).not.toMatch(/bluffing|pays the bank|privately thinks|clears their limit/);
  const checks = computeChecklists(played.log).flatMap((list) => list.checks);
  expect(checks.find(({ id }) => id === "conditions").result).toBe("passed");
});
