import { DissensusError } from "../../core/errors.js";
import type { Store } from "../../core/store.js";
import { settingsOf } from "../../engine/journal.js";
import type { Reviewed, Verdict, WargameLog, Weighed } from "../../protocols/wargame/events.js";
import { eventsOf, type Fate, type History, historyOf, type Play } from "../../protocols/wargame/history.js";
import { wargameLens } from "../../protocols/wargame/lens.js";
import { wargame } from "../../protocols/wargame/protocol.js";
import { milderWords } from "../../protocols/wargame/screen.js";
import { moveWords, orderWords } from "../../protocols/wargame/words.js";
import { WARGAME_FILES } from "../../report/wargame/deliverables.js";
import { checkNumbers, type PlayOptions } from "../options.js";
import { prepareOut } from "../output.js";
import { resume } from "../play.js";
import { withStore } from "../records.js";
import type { RunResult } from "../result.js";
import { changedSettings } from "../settings.js";
import type { Watcher } from "../watcher.js";

/** An order, or leaving one out, with the points that it is expected to bring its team. */
export interface Course {
  readonly words: string;
  readonly severity: number;
  /** For each objective, if none of the scenario's cases arises. */
  readonly objectives: readonly { readonly text: string; readonly points: number }[];
  /** In all, and at worst and at best over those cases. */
  readonly points: { readonly quiet: number; readonly worst: number; readonly best: number };
}

export interface HeldOrder {
  /** From 1, among the orders that wait. */
  readonly number: number;
  readonly team: string;
  readonly round: number;
  readonly held: Course;
  readonly milder: Course;
  /** Whether the points come from authored effects alone, or in part from a model's judgement. */
  readonly basis: string;
  /** The audit trail of each member's last ballot. `moves` has the chosen one first. */
  readonly ballots: readonly {
    readonly actor: string;
    readonly reason: string;
    readonly moves: readonly { readonly words: string; readonly probability: number }[];
    readonly recalled: readonly string[];
  }[];
}

export interface ReviewOptions extends PlayOptions {
  readonly verdict: Verdict;
  /** The number of the one order that the verdict is for. By default it is for all that wait. */
  readonly order?: number;
  /** Kept in the log. A team that is asked again hears it. */
  readonly note?: string;
}

const LONGEST_NOTE = 1000;

async function waitingIn(store: Store, typed: string) {
  const run = await store.run(typed);
  if (run.protocol !== wargame.name) {
    throw new DissensusError(
      "input.review",
      `${run.id} is not a run of a wargame.`,
      "Only a wargame's orders are held.",
    );
  }
  const log: WargameLog = await store.log<WargameLog[number]>(run.id);
  const history = historyOf(log);
  const waiting = (history.chapters.at(-1)?.plays ?? []).flatMap((play) =>
    play.holds.filter(({ fate }) => fate === "waiting").map((hold) => ({ play, hold })),
  );
  return { run, log, history, waiting };
}

function courseOf(words: string, { severity, serves, objectives }: Weighed, { team }: Play): Course {
  return {
    words,
    severity,
    objectives: team.objectives.map(({ text }, at) => ({ text, points: objectives[at] ?? 0 })),
    points: { quiet: serves[0] ?? 0, worst: Math.min(...serves), best: Math.max(...serves) },
  };
}

function ballotsOf({ team, events }: Play, { held }: Fate, { actions }: History, heard: ReadonlyMap<number, string>) {
  return team.members.flatMap((actor) => {
    const step = eventsOf(events, "balloted").findLast((ballot) => ballot.actor === actor)?.step;
    const choices = eventsOf(events, "chose").filter((chose) => chose.step === step);
    const bears = ({ move }: (typeof choices)[number]): boolean =>
      (move.kind === "order" ? move.orders : move.kind === "omit" ? [move.order] : []).some(
        ({ action }) => action === held.order.action,
      );
    const chose = choices.find(bears) ?? choices[0];
    if (!chose) return [];
    const moves = [chose, ...chose.alternatives].map(({ move, probability }) => ({
      words: moveWords(actions, move),
      probability,
    }));
    return { actor, reason: chose.reason, moves, recalled: chose.memories.flatMap((seq) => heard.get(seq) ?? []) };
  });
}

/** The orders of a run that wait for a verdict, each beside the milder one that would serve as well. */
export function heldOrders(id: string): Promise<{ readonly id: string; readonly held: HeldOrder[] }> {
  return withStore(async (store) => {
    const { run, log, history, waiting } = await waitingIn(store, id);
    const { speeches } = wargameLens.observe(log);
    const heard = new Map(speeches.map(({ seq, actor, text }) => [seq, actor === null ? text : `${actor}: ${text}`]));
    const held = waiting.map(({ play, hold }, at) => ({
      number: at + 1,
      team: play.team.name,
      round: play.menu.round,
      held: courseOf(orderWords(hold.held.order), hold.held, play),
      milder: courseOf(milderWords(hold), hold.milder, play),
      basis: eventsOf(play.events, "screened").at(-1)?.basis ?? "effects",
      ballots: ballotsOf(play, hold, history, heard),
    }));
    return { id: run.id, held };
  });
}

/** Gives a verdict on held orders, and plays on. A verdict is final, so all else is checked before it is posted. */
export async function review(id: string, options: ReviewOptions, watcher?: Watcher): Promise<RunResult> {
  checkNumbers(options);
  const { verdict, order, note } = options;
  const refuse = (message: string, remedy: string) => new DissensusError("input.review", message, remedy);
  if (note !== undefined && note.length > LONGEST_NOTE) {
    throw refuse(`The note has ${note.length} characters.`, `Keep to ${LONGEST_NOTE}.`);
  }
  await withStore(async (store) => {
    const { run, log, waiting } = await waitingIn(store, id);
    if (waiting.length === 0) {
      const remedy = run.status === "finished" ? "It has finished." : `Go on with: dissensus resume ${run.id}`;
      throw refuse(`Run ${run.id} has no order that waits for review.`, remedy);
    }
    const chosen = waiting.filter((_, at) => order === undefined || order === at + 1);
    if (chosen.length === 0) {
      throw refuse(`--order must be from 1 to ${waiting.length}.`, `See them with: dissensus review ${run.id}`);
    }
    await changedSettings(settingsOf(log), options);
    if (options.out !== undefined) await prepareOut(options.out, WARGAME_FILES);
    const verdicts = chosen.map(
      ({ play, hold }): Reviewed => ({ type: "reviewed", team: play.team.name, hold: hold.id, verdict, note }),
    );
    await store.post(run.id, verdicts);
  });
  return resume(id, options, watcher);
}
