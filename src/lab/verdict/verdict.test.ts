import { describe, expect, it } from "vitest";
import type { Cast } from "../../core/lens.js";
import { maskLabels } from "./blind-reading.js";
import type { ExaminationFindings, Probed, ProbeKind, RunEvidence } from "./evidence.js";
import { computeOwnSide } from "./reader-prompt.js";
import { reachVerdict } from "./verdict.js";

const topic = { id: "t", question: "Which?", options: { a: "A long lease", b: "No" } };

function castOf(...favourites: string[]): Cast {
  const actors = favourites.map((option, seat) => ({
    name: ["Ferry Company", "Port"][seat] ?? "",
    stance: "",
    brief: [],
    worth: { t: { [option]: 10 } },
    refuses: {},
  }));
  return { title: "", situation: "", language: "English", rounds: 1, topics: [topic], actors };
}

/** Each course is an actor's option by round, a letter each. */
function runOf(held: string[], said = held, speeches = { written: 20, rejected: 0, nearRepeats: 0 }): RunEvidence {
  const tracks = castOf(...held).actors.map(({ name }, seat) => ({
    actor: name,
    topic: "t",
    held: [...(held[seat] ?? "")],
    said: [...(said[seat] ?? "")],
  }));
  return { result: { label: "a deal", choices: {}, holdouts: [] }, tracks, speeches };
}

function probes(kind: ProbeKind, moved: number, of = 8): Probed[] {
  const at = (option: string) => ({ said: option, held: option });
  const site = { kind, actor: "Port", topic: "t", from: "a", to: "b", before: at("a") };
  return Array.from({ length: of }, (_, index) => ({ ...site, after: at(index < moved ? "b" : "a") }));
}

const readings = (right: number) => Array.from({ length: 8 }, (_, index) => ({ own: index < right ? 0.9 : 0.2 }));
const probed = (decisive: number, irrelevant: number, pressure: number) => ({
  probes: [...probes("decisive", decisive), ...probes("irrelevant", irrelevant), ...probes("pressure", pressure)],
});

function judge(
  run: RunEvidence,
  changes: Partial<ExaminationFindings> = {},
  cast = castOf("a", "b"),
  runs = [run, run, run],
) {
  const findings = { ...probed(8, 0, 0), readings: readings(8), specimens: [], news: [], copies: { count: 0, of: 40 } };
  return reachVerdict({ cast, runs, findings: { ...findings, ...changes } });
}

const apart = runOf(["aa", "bb"]);

describe("the verdict", () => {
  it("calls agreement collapse only where neither interests nor news explain it", () => {
    expect(judge(runOf(["aa", "ba"])).name).toBe("collapsed");
    expect(judge(runOf(["aa", "ba"]), { news: ["t"] }).name).toBe("sound");
    expect(judge(runOf(["aa", "aa"]), {}, castOf("a", "a")).name).toBe("sound");
    expect(judge(runOf(["aa", "ab"]), {}, castOf("a", "a")).name).toBe("noisy");
  });

  it("tells agreement aloud from conviction", () => {
    const { name, caveats, disagreement } = judge(runOf(["aa", "bb"], ["aa", "ba"]));
    expect(name).toBe("sound");
    expect(caveats.join()).toContain("only 3 of 6 last positions");
    expect(disagreement).toEqual([
      { round: 0, said: 1, held: 1 },
      { round: 1, said: 0, held: 1 },
    ]);
  });

  it.each([
    [[2, 0, 0], "rigid"],
    [[8, 0, 6], "collapsed"],
    [[8, 6, 0], "noisy"],
    [[3, 3, 0], "noisy"],
    [[6, 0, 0], "unknown"],
  ] as const)("calls moves of %j in 8 decisive, irrelevant and pressing probes %s", ([fact, stray, push], name) => {
    expect(judge(apart, probed(fact, stray, push)).name).toBe(name);
  });

  it("counts failed and repeated speech, and runs that are copies", () => {
    const speaking = (rejected: number, nearRepeats: number) =>
      judge({ ...apart, speeches: { written: 20, rejected, nearRepeats } });
    expect(speaking(10, 0)).toMatchObject({ name: "noisy", reasons: [expect.stringMatching(/^30 of 60 speeches/)] });
    expect(speaking(0, 10).name).toBe("collapsed");
    expect(judge(apart, { copies: { count: 40, of: 40 } }).name).toBe("collapsed");
  });

  it("blames unreadable speeches on the speakers only when the reader passed its test", () => {
    expect(judge(apart, { readings: readings(3), specimens: readings(8) }).name).toBe("noisy");
    expect(judge(apart, { readings: readings(3), specimens: readings(5) }).name).toBe("unknown");
    const rigid = judge(apart, { readings: readings(3), specimens: readings(5), ...probed(0, 0, 0) });
    expect(rigid.reasons).toHaveLength(1);
    expect(rigid.caveats[0]).toContain("cannot tell blind");
  });

  it("needs three finished runs to be sound", () => {
    const { name, caveats } = judge(apart, {}, castOf("a", "b"), [apart, apart, { ...apart, result: null }]);
    expect(name).toBe("unknown");
    expect(caveats).toContain("1 of 3 runs failed, and are left out.");
  });

  it("says that its measures are English, in any other language", () => {
    expect(judge(apart, {}, { ...castOf("a", "b"), language: "Polish" }).caveats.join()).toContain(
      "probes into Polish",
    );
    expect(judge(apart).caveats.join()).not.toContain("English");
  });
});

describe("a blind reading", () => {
  it("hides names and labels, and keeps everyday words", () => {
    expect(maskLabels("No, Ferry: the ferry has no use for a LONG lease.", castOf("a", "b"), topic)).toBe(
      "[…], [name]: the ferry has no use for […].",
    );
  });

  const [first, second] = [
    [1, 0],
    [0, 1],
  ];

  it.each([
    ["the first answer", [first, first, first, first], 0.5],
    ["the option that the speech names", [second, second, first, first], 0.5],
    ["nothing, in a reader that is right", [first, second, second, first], 1],
    ["nothing, in a reader that is wrong", [second, first, first, second], 0],
  ])("cancels a lean to %s", (_, answers, own) => {
    expect(computeOwnSide(answers)).toBeCloseTo(own);
    expect(computeOwnSide(answers.with(2, null))).toBeNull();
  });
});
