import { DissensusError } from "../core/errors.js";
import type { Logged } from "../core/event.js";
import { keepFirst } from "../core/groups.js";
import {
  type Aim,
  type Cue,
  findPlan,
  type HintGiven,
  LONGEST_ENTRY,
  listHints,
  PLAN_PARTS,
  type PlanPart,
  type PlanWritten,
  type Readings,
  type SeatTurn,
} from "../core/person.js";
import type { Voice } from "../core/voice.js";
import { getSettings } from "../engine/journal.js";
import { appendWhileWaiting, createWaitingVoice, type WaitingRun } from "../engine/waiting.js";

export interface WaitingPerson {
  readonly step: string;
  readonly actor: string;
  readonly cue: Cue;
  readonly log: readonly Logged[];
}

const MOST_READINGS = 5;

function explainLength(typed: string): string | undefined {
  const { length } = [...typed];
  return length > LONGEST_ENTRY ? `That is ${length} characters. Keep to ${LONGEST_ENTRY}.` : undefined;
}

/** The error's own words would name the run's models and costs, which are not a seat's to know. The call's record has them. */
function explainUnread(error: unknown): string {
  if (!(error instanceof DissensusError)) throw error;
  const cause = error.code.startsWith("budget.") ? "The run's budget is spent" : "The model did not answer";
  return `${cause}, so your words were not read. Try again, or use one of the forms that the help lists.`;
}

/** Joins a cue to the run's model and its log. */
export function openTurn(run: WaitingRun, { step, actor, cue, log }: WaitingPerson): SeatTurn {
  const { read, advise, readAim, ...shown } = cue;
  const mine = { audience: [actor], actor } as const;
  const openVoice = (task: string, onCall?: () => void): Voice | null =>
    createWaitingVoice(run, { step: `${step}/${task}`, actor, settings: getSettings(log) }, onCall);

  async function readEntry(typed: string): Promise<Readings> {
    if (typed.trim() === "") return "Nothing was typed.";
    let byModel = false;
    const voice = openVoice("read", () => {
      byModel = true;
    });
    const readings = explainLength(typed) ?? (await read(typed.trim(), voice));
    if (typeof readings === "string") return readings;
    return keepFirst(readings, ({ words }) => words)
      .slice(0, MOST_READINGS)
      .map((reading) => ({ ...reading, byModel }));
  }

  async function giveHint(ask: NonNullable<Cue["advise"]>): Promise<string> {
    const now = await run.store.log(run.id);
    const plan = findPlan(now, actor);
    const text = await ask(plan, openVoice("hint")).catch((error: unknown) => {
      if (error instanceof DissensusError) return ask(plan, null);
      throw error;
    });
    const hint: HintGiven = { type: "hint-given", ...mine, for: step, text };
    if (!listHints(now, actor).some((each) => each.for === step && each.text === text)) {
      await appendWhileWaiting(run, hint);
    }
    return text;
  }

  /** A part that is left out stays as it was. */
  async function writePlan(
    readPart: NonNullable<Cue["readAim"]>,
    typed: Partial<Record<PlanPart, string>>,
  ): Promise<string[]> {
    const earlier = findPlan(await run.store.log(run.id), actor);
    const aims: Partial<Record<PlanPart, Aim>> = {};
    const lines: string[] = [];
    for (const part of PLAN_PARTS) {
      aims[part] = earlier?.[part];
      const text = typed[part]?.trim();
      if (!text) continue;
      const found = explainLength(text) ?? (await readPart(text, openVoice("plan")).catch(explainUnread));
      if (typeof found === "string") {
        throw new DissensusError("input.plan", `Your ${part} was not understood.`, found);
      }
      aims[part] = found.aim;
      lines.push(`Your ${part}: ${found.words}`);
    }
    const plan: PlanWritten = { type: "plan-written", ...mine, ...aims };
    if (lines.length > 0) await appendWhileWaiting(run, plan);
    return lines;
  }

  return {
    ...shown,
    step,
    actor,
    read: (typed) => readEntry(typed).catch(explainUnread),
    hint: advise && (() => giveHint(advise)),
    plan: readAim && ((typed) => writePlan(readAim, typed)),
  };
}
