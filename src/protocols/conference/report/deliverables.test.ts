import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import type { Call } from "../../../core/store.js";
import { NO_USAGE } from "../../../core/usage.js";
import { playInMemory } from "../../../engine/play.fixture.js";
import { type Script, scriptedModel } from "../../../models/scripted.fixture.js";
import { conference } from "../protocol.js";
import type { ConferenceEvent } from "../rules/events.js";
import {
  balloted,
  CHALLENGE,
  debate,
  filesOf,
  harbour,
  LONG,
  logOf,
  RUN,
  rejected,
  SECRET,
  SHORT,
  spoke,
  TALKS,
  vote,
} from "./record.fixture.js";

const finished = logOf([TALKS, vote(["Port", "Ferry"])]);
const argue = { kind: "argue", ...LONG } as const;
const chose = (actor: string, reason: string, by: "code" | "model"): ConferenceEvent => ({
  type: "chose",
  audience: [actor],
  actor,
  move: argue,
  reason,
  probability: 1,
  alternatives: [],
  memories: [],
  by,
});

describe("a played conference", () => {
  it("is labelled a baseline in every file when it had no model, and gives the same bytes twice", async () => {
    const played = await playInMemory(conference, harbour);
    for (const file of Object.values(filesOf(played))) expect(file).toContain("Baseline with no model");
    expect(filesOf(played)).toEqual(filesOf(played));
    expect(filesOf({ log: finished }).report).not.toMatch(/baseline with/i);
  });

  it("can be written from any point of its log, and claims no deal before the count", async () => {
    const { log } = await playInMemory(conference, harbour);
    const pause = { code: "budget", reason: "The budget is spent.", remedy: "Resume it." };
    const counted = log.findIndex(({ type }) => type === "counted");
    for (let length = 1; length <= log.length; length++) {
      const files = filesOf({ log: log.slice(0, length), run: { ...RUN, status: "paused", pause } });
      expect(Object.values(files).join()).not.toMatch(/undefined|NaN|Infinity|\[object/);
      for (const file of [files.transcript, files.resolution]) expect(file).toContain("The run is paused.");
      expect(files.report).toContain(pause.reason);
      expect(files.resolution.includes("Cannot tell: the talks have not reached a vote")).toBe(length <= counted);
    }
  });

  const replyWith = (speech: string): Script => ({
    say: () => JSON.stringify({ speech }),
    weigh: ({ choices }) => choices.map((_, at) => Number(at === 0)),
  });

  it.each<[string, Script, string[]]>([
    ["nothing", { say: () => "", weigh: () => null }, ["gave no usable move", "no usable answer"]],
    ["no speech", replyWith(""), ["came back empty"]],
    ["rubbish", replyWith("{{#@! ]]"), ["came back garbled"]],
    ["one sentence", replyWith("I agree with everyone here."), ["kept saying the same thing"]],
  ])("says what went wrong when the model returns %s", async (_, script, findings) => {
    const concerns = [{ topic: "term", for: "long", text: "The bank lends only against a long lease." }];
    const scenario = { ...harbour, actors: harbour.actors.map((actor) => ({ ...actor, concerns })) };
    const setup = { model: scriptedModel(script), profile: { latitude: "free" as const } };
    const { report, resolution } = filesOf(await playInMemory(conference, scenario, setup));
    expect(resolution).toContain("## This run says little: ");
    for (const finding of findings) expect(report).toContain(finding);
  });
});

describe("the transcript", () => {
  it("labels every line, and shows interruptions and template wording", () => {
    const floor = { type: "floor", audience: "all", actor: "Port", interrupts: "Town" } as const;
    const speech = spoke("Port", argue, "One.\n\n# Two.\r\n**Town:** Three.", "template");
    const lines = filesOf({ log: logOf([debate("term", CHALLENGE, floor, speech)]) }).transcript.split("\n");
    expect(lines.filter((line) => line.startsWith("**Port:**"))).toEqual([
      expect.stringMatching(/\(2, interrupts Town.*template wording.*\)\* One\./),
      "**Port:** \\# Two.",
      "**Port:** \\*\\*Town:\\*\\* Three.",
    ]);
    expect(lines.filter((line) => line.startsWith("**Town:**"))).toEqual([expect.not.stringContaining("template")]);
  });

  it("holds the target of every link", () => {
    const { transcript, resolution, report, sharedReport } = filesOf({ log: finished });
    for (const [from, to] of [
      [resolution, transcript],
      [report, report],
      [sharedReport, sharedReport],
    ] as const) {
      const targets = [...from.matchAll(/(?:href="|\.md)#([\w-]+)/g)].map((match) => match[1]);
      expect(targets.length).toBeGreaterThan(1);
      for (const target of targets) expect(to).toContain(`id="${target}"`);
    }
  });
});

describe("what is private", () => {
  it("keeps a secret out of every file, by whatever way it reached the log", () => {
    const log = logOf([
      debate(
        "term",
        [
          chose("Port", "The berth has no other suitor.", "model"),
          rejected("Port", "Nobody wants the berth.", "secret"),
        ],
        spoke("Port", argue),
        [chose("Port", SECRET, "code"), rejected("Port", SECRET, "off-move")],
        spoke("Port", argue, "No other company, has asked\nabout the BERTH!"),
      ),
    ]);
    const run = { ...RUN, status: "failed", failure: { code: "x", reason: SECRET, remedy: "" } } as const;
    for (const file of Object.values(filesOf({ log, run }))) expect(file).not.toMatch(/berth/i);
  });

  it("shows private news, reasons and ballots in the private report alone", () => {
    const point = { id: "n", topic: "term", text: "A rival is coming.", source: null };
    const news = { type: "injected", audience: ["Ferry"], point } as const;
    const speech = [chose("Ferry", "I fear the rival.", "model"), spoke("Ferry", { kind: "argue", ...SHORT })];
    const { report, privateTranscript, ...open } = filesOf({
      log: logOf([debate("term", news, speech, balloted("Ferry", "long"), balloted("Town", "short"))]),
    });
    expect(report).toContain("seen only by Ferry:</b> A rival is coming.");
    for (const file of [report, privateTranscript]) expect(file).toContain("Private reason: I fear the rival.");
    expect(report.match(/Privately: [\w ]+/g)).toEqual(["Privately: Ten years"]);
    expect(Object.values(open).join()).not.toMatch(/rival|Privately|Private news/);
  });
});

describe("the report", () => {
  it("keeps markup in any text as text, in every file", () => {
    const marked = JSON.stringify(finished).replace(
      /Port|Two years|harbour|island|How long|June|Chair/g,
      "$&<u>[x](y)</u>",
    );
    const { transcript, resolution, seating, report } = filesOf({ log: JSON.parse(marked) });
    const rendered = [transcript, resolution].map((file) => new MarkdownIt({ html: true }).render(file));
    for (const file of [seating, report, ...rendered]) {
      expect(file).toContain("&lt;u&gt;[x](y)");
      expect(file).not.toMatch(/<u>|href="y"|<script|src=/);
    }
  });

  it("takes ids and names that objects inherit", () => {
    const renamed = JSON.stringify(finished)
      .replaceAll('"term"', '"constructor"')
      .replace(/"Town"|"long"/g, '"__proto__"');
    const files = filesOf({ log: JSON.parse(renamed) });
    expect(files.resolution).toContain("Port and Ferry will adopt “Ten years”.");
    expect(Object.values(files).join()).not.toMatch(/undefined|native code|\[object/);
  });

  it("draws a line for each kind of alliance", () => {
    const kinds = [...filesOf({ log: finished }).seating.matchAll(/<path class="(\w+)"/g)].map((match) => match[1]);
    expect(kinds).toEqual(["shared", "support", "trade"]);
  });

  it("lists derived and doubtful inputs, and warns of another language", () => {
    const marks = { derived: ["positions.term", "positions.rent"], doubtful: ["positions.rent"] };
    const actors = harbour.actors.map((actor, at) => (at === 0 ? { ...actor, ...marks } : actor));
    const { report } = filesOf({ log: logOf([], { actors, language: "Polish" }) });
    expect(report).toContain("filled in 2 parts of the scenario, and marked 1 as doubtful");
    expect(report).toMatch(
      /"Doubtful">positions on “What is the rent\?”<\/td><td[^>]*>positions on “How long is the lease\?”</,
    );
    expect(report).toContain("weak outside English");
  });

  it("ends with tokens and cost by actor and for the run", () => {
    const usage = { ...NO_USAGE, requests: 1, inputTokens: 1200, outputTokens: 30, cost: 0.01 };
    const calls = [
      { actor: "Port", usage },
      { actor: "Port", usage },
      { actor: "Town", usage: { ...usage, cost: null } },
    ];
    const run = { ...RUN, usage: { ...usage, requests: 3, inputTokens: 3600, outputTokens: 90, cost: null } };
    const last = filesOf({ log: finished, calls: calls as Call[], run })
      .report.split("<section")
      .at(-1);
    expect(last?.replace(/(\s*<[^>]*>)+/g, " ")).toContain(
      "Port 2 2,400 60 $0.0200 Town 1 1,200 30 unknown Whole run 3 3,600 90 unknown",
    );
  });

  it("blames the model for its own errors, and not for a limit or an interruption", () => {
    const calls = ["budget.spent", "run.interrupted", "model.quota", undefined].map((code) => ({
      actor: "Port",
      usage: NO_USAGE,
      failure: code && { code, reason: "", remedy: "" },
    }));
    const { report } = filesOf({ log: finished, calls: calls as Call[] });
    expect(report).toContain("1 of 2 calls to a model ended in an error (model.quota)");
  });

  it("says nothing of a default model that no seat used", () => {
    const seats = ["Port", "Ferry", "Town", harbour.chair.name].map((actor) => ({ actor, model: "large" }));
    const profiles = { small: { latitude: "guided" }, large: { latitude: "free" } };
    const reportOn = (taken: typeof seats) => {
      const started = { ...finished[0], settings: { seed: 1, model: "small", seats: taken, profiles } };
      return filesOf({ log: [started, ...finished.slice(1)] as typeof finished }).report;
    };
    expect(reportOn(seats)).toContain("on large.");
    expect(reportOn(seats)).not.toContain("was guided");
    expect(reportOn(seats.slice(1))).toContain("was guided");
  });

  it("holds 2,000 speeches by 50 actors", () => {
    const actors = Array.from({ length: 50 }, (_, at) => ({
      name: `Actor ${at}`,
      stance: "Yes.",
      positions: { term: at % 2 ? "long" : "short" },
    }));
    const speeches = Array.from({ length: 2000 }, (_, at) =>
      spoke(`Actor ${at % 50}`, { kind: "argue", ...(at % 2 ? LONG : SHORT) }, `Point p${at} about q${at % 97}.`),
    );
    const { transcript, report, seating } = filesOf({ log: logOf([debate("term", speeches)], { actors }) });
    expect(transcript.match(/^\*\*Actor/gm)).toHaveLength(2000);
    expect(report).toContain('id="speech-2000"');
    for (const words of ["Actor 49", "576 further ties are not drawn"]) expect(seating).toContain(words);
  }, 60_000);
});

it.each([
  ["survey.pdf", true],
  ["own.pdf", false],
])("names the passage of %s that a point came from, and shares it only if everyone read it", (name, isShared) => {
  const cites = `${name}, page 3`;
  const point = { id: "p", topic: "term", text: "The quay has six years.", source: "Port", cites };
  const attached = ["survey.pdf", "own.pdf"].map((path) => ({ path, document: { name: path } }));
  const papers = { documents: ["survey.pdf"], attached };
  const { report, transcript, sharedReport } = filesOf({ log: logOf([spoke("Port", { ...argue, point })], papers) });
  expect(report).toContain(`citing ${cites}`);
  expect([transcript, sharedReport].map((file) => file.includes(name))).toEqual([isShared, isShared]);
});
