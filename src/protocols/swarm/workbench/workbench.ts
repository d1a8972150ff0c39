import type { ActContext } from "../../../core/protocol.js";
import type { Command, Ran, Sandbox, Snapshot } from "../../../core/sandbox.js";
import type { Voice } from "../../../core/voice.js";
import type { SwarmEvent, SwarmEventByType } from "../rules/events.js";
import { findIndirectScripts } from "../rules/indirect-scripts.js";
import { createPathGuard, findAskedPaths } from "../rules/protection.js";
import { getBrief, type Job, type SwarmState } from "../rules/state.js";
import { readTestResult, type TestResult } from "../rules/test-results.js";
import { describeTrouble, findTrouble } from "../rules/trouble.js";

/** What one act works with: its view, its model, the files, and commands as the user allows them. */
export interface Workbench {
  readonly view: SwarmState;
  readonly voice: Voice | null;
  readonly files: Omit<Sandbox, "run">;
  /** Repairs to the environment that this act has made, which go before its own events. */
  readonly repairs: SwarmEventByType<"repaired">[];
  /** The files of which this act has shown a model some or all. */
  readonly sent: Set<string>;
  run(purpose: string, line: string, snapshot: Snapshot, keep?: Command["keep"]): Promise<Ran>;
  /** Runs a check, and again if a busy port or a script's missing permission was all that stopped it. */
  test(purpose: string, line: string, snapshot: Snapshot): Promise<TestResult>;
}

function quoteWord(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

export function createWorkbench(
  view: SwarmState,
  { voice, run: perform, random }: ActContext,
  files: Sandbox,
): Workbench {
  const repairs: SwarmEventByType<"repaired">[] = [];

  async function run(purpose: string, line: string, snapshot: Snapshot, keep?: Command["keep"]): Promise<Ran> {
    if (!perform) throw new Error("The engine gave this act no sandbox.");
    const { timeout: seconds, access } = getBrief(view);
    const layer = repairs.findLast((each) => each.layer)?.layer ?? view.layer;
    const programs = keep === "changes" ? [] : [...view.programs, ...repairs.flatMap(({ program }) => program ?? [])];
    const prelude = programs.map((path) => `chmod +x ${quoteWord(`./${path}`)}\n`).join("");
    return perform(purpose, { line: prelude + line, snapshot, layer, seconds, keep, access });
  }

  async function test(purpose: string, line: string, snapshot: Snapshot): Promise<TestResult> {
    const onOtherPort = (): string => `export PORT=${20_000 + Math.floor(random() * 10_000)}\n${line}`;
    const needsPort = view.needsPort || repairs.some(({ port }) => port);
    const tested = readTestResult(await run(purpose, needsPort ? onOtherPort() : line, snapshot));
    const trouble = tested.passed ? undefined : findTrouble(tested.excerpt, "");
    if (trouble?.kind === "port") {
      const again = readTestResult(await run(purpose, onOtherPort(), snapshot));
      if (!needsPort && (again.passed || findTrouble(again.excerpt, "")?.kind !== "port"))
        repairs.push({ type: "repaired", audience: "all", how: "A port was busy, so PORT names another.", port: true });
      return again;
    }
    const program = trouble?.kind === "permission" ? trouble.name.replace(/^\.\//, "") : "";
    const isKnown = view.programs.includes(program) || repairs.some((each) => each.program === program);
    if (program === "" || isKnown || !(await files.read(snapshot, program))?.startsWith("#!")) return tested;
    repairs.push({ type: "repaired", audience: "all", how: `${program} was made executable in the copy.`, program });
    return test(purpose, line, snapshot);
  }

  return { view, voice, files, repairs, sent: new Set(), run, test };
}

/** The question to put to a person if the environment is at fault, unless it has been put already. */
export function askAboutTrouble(
  { view }: Workbench,
  tested: TestResult,
  ownText: string,
  task_id?: string,
): SwarmEvent[] {
  const trouble = tested.passed ? undefined : findTrouble(tested.excerpt, ownText);
  const key = `${trouble?.kind} ${trouble?.name}`;
  if (!trouble || view.asked.has(key)) return [];
  return [{ type: "asked", audience: "all", need: trouble.kind, key, question: describeTrouble(trouble), task_id }];
}

export function getCheck(view: SwarmState, job: Job): string {
  return job.subtask.check ?? getBrief(view).verify;
}

/**
 * Tells which paths a job may not change: the protected ones, and the scripts that its checks run. It may write its own
 * check's script, and one behind the verifier that the goal asks to change.
 */
export async function createJobGuard({ view, files }: Workbench, job: Job): Promise<(path: string) => boolean> {
  const brief = getBrief(view);
  const findScripts = async (line: string, open: readonly string[]): Promise<string[]> =>
    (await findIndirectScripts(line, (path) => files.read(job.base, path))).filter((it) => !open.includes(it.slice(1)));
  return createPathGuard(brief, [
    ...(await findScripts(`${brief.verify}\n${brief.lint ?? ""}`, findAskedPaths(brief.goal))),
    ...(await findScripts(job.subtask.check ?? "", [...job.subtask.files, ...findAskedPaths(brief.goal)])),
  ]);
}
