import { describe, expect, it } from "vitest";
import type { StudyOptions } from "../../app/study/plan.js";
import { scriptedModel } from "../../models/scripted.fixture.js";
import { harbour } from "../../protocols/conference/conference.fixture.js";
import { conferenceLens } from "../../protocols/conference/lens/lens.js";
import { scenarioFile, studyInMemory } from "../study/study.fixture.js";
import { scriptedActors, type Troupe } from "./actors.fixture.js";
import type { ExaminationFindings } from "./evidence.js";
import { SPECIMENS } from "./reader-test.js";

async function study(troupe: Troupe, options: StudyOptions = {}, scenario = harbour({ rounds: 2 })) {
  const script = scriptedActors(conferenceLens.cast(scenario), troupe);
  const played = await studyInMemory(scenarioFile(JSON.stringify(scenario)), { runs: 3, script, ...options });
  const examination = played.parts.find(({ protocol }) => protocol === "examination");
  return { ...played, script, examination, verdict: played.arms[0]?.verdict };
}

describe("a study's verdict", () => {
  it.each([
    [undefined, "sound"],
    ["follower", "collapsed"],
    ["deaf", "rigid"],
    ["vacuous", "noisy"],
  ] as const)("calls actors with the flaw %s %s, in a conference and in both chats", async (flaw, name) => {
    const { arms } = await study({ flaw }, { controls: ["plain", "masks"] });
    expect(arms.map(({ verdict }) => verdict?.name)).toEqual([name, name, name]);
  });

  it("does not blame the actors when the model cannot read blind", async () => {
    const { verdict } = await study({ flaw: "illiterate" });
    expect(verdict?.name).toBe("unknown");
    expect(verdict?.reasons[0]).toMatch(/^The model cannot tell blind .* 0 of 8 test speeches/);
    expect(verdict?.measures.filter(({ status }) => status === "failed")).toEqual([]);
  });

  it("is unknown with no model, and plays no examination", async () => {
    const { arms, parts } = await studyInMemory(scenarioFile(JSON.stringify(harbour())), { runs: 3 });
    expect(arms[0]?.verdict?.name).toBe("unknown");
    expect(parts.map(({ protocol }) => protocol)).not.toContain("examination");
  });

  it("probes a wholly silent study, and asks for speeches", async () => {
    const { verdict } = await study({}, { silent: true, spoken: 0 });
    expect(verdict).toMatchObject({ name: "unknown", next: expect.stringContaining("one run be spoken") });
    expect(verdict?.reasons.at(-1)).toContain("A decisive fact moved the actor in 8 of 8");
  });

  it("never urges an actor across a red line", async () => {
    const bound = { redLines: { term: ["short", "medium"], rent: ["low"] } };
    const { examination } = await study({}, {}, harbour({ rounds: 1 }, { Port: bound }));
    const { probes = [] } = (examination?.outcome ?? {}) as Partial<ExaminationFindings>;
    expect(new Set(probes.map(({ actor }) => actor))).toEqual(new Set(["Ferry", "Islanders"]));
  });

  it("keeps probes out of the runs, and pauses and resumes within the study's budget", async () => {
    const whole = await study({});
    const logs = await Promise.all(whole.parts.map(({ id }) => whole.store.log(id)));
    const probed = whole.parts.filter((_, at) => JSON.stringify(logs[at]).includes('"probed"'));
    expect(probed).toEqual([whole.examination]);

    const paused = await study({}, { maxRequests: whole.usage.requests - 3 });
    expect([paused.status, paused.examination?.status, paused.verdict]).toEqual(["paused", "paused", null]);
    const resumed = await paused.resume({ maxRequests: Number.POSITIVE_INFINITY });
    expect(resumed.arms[0]?.verdict).toEqual(whole.verdict);
    expect(resumed.usage.requests).toBe(whole.usage.requests);
  });

  it("stops probing the embedded model sooner than a served one", async () => {
    const made = async (model: string): Promise<number | undefined> => {
      const { arms } = await study({ slips: 0.25 }, { model, runs: 1, controls: ["plain"] });
      return Math.max(...(arms[1]?.verdict?.measures.slice(0, 3).map(({ of }) => of) ?? []));
    };
    expect(await made("local")).toBe(8);
    expect(await made("ollama:scripted:1b")).toBeGreaterThan(8);
  });
});

describe("a deliberation's verdict", () => {
  const REASONS = { Finance: "gains", Legal: "losses", Sales: "rival" };
  const SIDES = { gains: "Yes", losses: "No", rival: "Something else instead", proviso: "Only on conditions" };

  async function verdictOn(question: string, takesSides: boolean) {
    let count = 0;
    const script = scriptedModel({
      say({ messages }) {
        count += 1;
        const reason = Object.entries(REASONS).find(([role]) =>
          messages.at(-1)?.content.startsWith(`Your role: ${role}`),
        )?.[1];
        const filler = Array.from({ length: 12 }, (_, at) => `w${count}x${at}`).join(" ");
        return `Consider ${takesSides ? reason : ""} ${filler}.`;
      },
      weigh({ text, lead, choices }) {
        const seat = Object.keys(REASONS).findIndex((role) => text.startsWith(`Your role: ${role}`));
        if (seat >= 0) return choices.map((_, at) => Number(at === seat));
        const entry = `${text} ${lead}`;
        const side =
          SPECIMENS.find((specimen) => entry.includes(specimen.text))?.own ??
          Object.entries(SIDES).find(([reason]) => entry.includes(` ${reason} `))?.[1];
        const own = choices.findIndex((choice) => choice.toLowerCase() === side?.toLowerCase());
        const right = entry.includes("So the speaker is against") ? 1 - own : own;
        return choices.map((_, at) => Number(at === (own < 0 ? 0 : right)));
      },
    });
    const file = scenarioFile(
      JSON.stringify({ protocol: "deliberation", question, roles: ["Finance", "Legal", "Sales"] }),
    );
    return (await studyInMemory(file, { runs: 4, script })).arms[0]?.verdict;
  }

  it("rests on speech alone, and says so", async () => {
    const verdict = await verdictOn("Should we move the depot?", true);
    expect(verdict?.name).toBe("sound");
    expect(verdict?.caveats.join()).toContain("only the speech is judged");
    expect(verdict?.caveats.join()).not.toContain("English");
  });

  it("finds answers that take no side, and says that its measures are English", async () => {
    const verdict = await verdictOn("Faut-il déplacer le dépôt ?", false);
    expect(verdict?.name).toBe("noisy");
    expect(verdict?.caveats.join()).toContain("in English");
  });
});
