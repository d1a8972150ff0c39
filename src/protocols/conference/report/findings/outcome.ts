import type { RunRecord } from "../../../../core/store.js";
import { count, list } from "../../../../report/prose.js";
import { sameRiders } from "../../moves/move.js";
import { listEvents } from "../record/log.js";
import type { Proceedings } from "../record/proceedings.js";
import { buildLedger } from "./ledger.js";
import { describeRule, isSamePackage } from "./naming.js";

/** The answer, in a few sentences. */
export interface HeadlineAnswer {
  readonly headline: string;
  readonly detail: string;
}

/** The voters whose model gave no usable answer at ratification. They neither signed nor refused. */
export function listNonVoters({ log }: Proceedings): string[] {
  return listEvents(log, "voted").flatMap(({ actor, unanswered }) => (unanswered ? actor : []));
}

export function listRefusers(proceedings: Proceedings): string[] {
  const { voters, count: counted } = proceedings;
  const others = [...(counted?.accepted ?? voters), ...listNonVoters(proceedings), ...proceedings.departed];
  return voters.filter((actor) => !others.includes(actor));
}

/** Who voted against, who walked out, and whose model gave no vote. Empty if everyone signed. */
function describeUnsigned(proceedings: Proceedings): string {
  const [refusers, nonVoters] = [listRefusers, listNonVoters].map((those) => list(those(proceedings), 6));
  const departed = list(proceedings.departed, 6);
  return [
    refusers && `${refusers} refused`,
    departed && `${departed} walked out`,
    nonVoters && `${nonVoters} gave no usable vote`,
  ]
    .filter(Boolean)
    .join("; ");
}

/** Names whoever gave up everything for nothing. Undefined if nobody did. */
export function describeCapitulation({ capitulations, deal }: Proceedings): string | undefined {
  const [first, ...others] = capitulations;
  if (!first) return undefined;
  const names = list(
    capitulations.map(({ actor }) => actor),
    6,
  );
  const own =
    ["their one first position", "both first positions"][first.positions - 1] ??
    `all ${first.positions} first positions`;
  const deed = `${others.length > 0 ? "each " : ""}${deal ? "gave up" : "voted to give up"} ${others.length > 0 ? "every first position" : own}`;
  return `${names} capitulated: ${deed}, and got nothing in return. This may be false harmony.`;
}

export function writeAnswer(proceedings: Proceedings): HeadlineAnswer {
  const { headline, detail } = buildResult(proceedings);
  return { headline, detail: [describeCapitulation(proceedings), detail].filter(Boolean).join(" ") };
}

function buildResult(proceedings: Proceedings): HeadlineAnswer {
  const { count: counted, voters, setting, speeches } = proceedings;
  const unsigned = describeUnsigned(proceedings);
  const needed = `a deal needed ${describeRule(setting)}`;
  if (!counted && proceedings.isOver) {
    return {
      headline: "No deal: the talks ended without a vote.",
      detail: `${unsigned || `${setting.chair.name} closed the meeting`}, and ${needed}.`,
    };
  }
  if (!counted) {
    return {
      headline: "Cannot tell: the talks have not reached a vote.",
      detail: `The record ends after ${count(speeches.length, "speech", "speeches")}, and nothing in it is agreed.`,
    };
  }
  const share = `${counted.accepted.length} of ${voters.length}`;
  if (!counted.passed) {
    return {
      headline: `No deal: ${share} accepted the final package.`,
      detail: `${unsigned}, and ${needed}.`,
    };
  }
  if (unsigned) return { headline: `A deal, signed by ${share}.`, detail: `${unsigned}; ${needed}.` };
  const yielded = voters.filter((actor) => buildLedger(proceedings, actor, counted.package).left.length > 0);
  const who = yielded.length === voters.length ? "Every one of them" : list(yielded, 6) || "Nobody";
  return {
    headline: `A deal, signed by ${["its one voter", "both"][voters.length - 1] ?? `all ${voters.length}`}.`,
    detail: `${who} gave up a first position to reach it.`,
  };
}

/** What kind of run this was. Every deliverable carries it. */
export function describeRunKind({ baseline, settings }: Proceedings): string {
  if (baseline) return "Baseline with no model: simulated from the authored numbers, in template wording.";
  const silent = settings.some((each) => each.silent) ? " A silent run: moves only, in template wording." : "";
  return `Simulated: a rehearsal, not a prediction.${silent}`;
}

/** Why a run is not finished, and how to go on. The cause may name a held move, or quote a prompt, so it is private. */
export function describeStop({ withhold, sharing }: Proceedings, run: RunRecord): string | undefined {
  if (run.status === "finished") return undefined;
  if (run.status === "running") return "The run is still going.";
  const stop = run.status === "paused" ? run.pause : run.failure;
  const opening = run.status === "paused" ? "The run is paused." : "The run failed.";
  return withhold(stop && sharing === "private" ? `${opening} ${stop.reason}` : opening);
}

export interface ReportedTally {
  readonly value: number;
  readonly label: string;
}

export function computeTallies({ speeches, moves: made, riders, log, setting }: Proceedings): ReportedTally[] {
  const moves = (kind: string): number => made.filter(({ move }) => move.kind === kind).length;
  const asked = listEvents(log, "chaired").flatMap(({ move }) => (move.kind === "draft" ? [move] : []));
  const drafts = asked.filter(
    (draft, at) =>
      !isSamePackage(draft.package, asked[at - 1]?.package ?? {}) || !sameRiders(draft.riders, asked[at - 1]?.riders),
  );
  const tally = (value: number, one: string, many: string): ReportedTally => ({
    value,
    label: value === 1 ? one : many,
  });
  return [
    tally(speeches.length, "speech", "speeches"),
    tally(moves("challenge"), "challenge", "challenges"),
    tally(moves("concede"), "concession", "concessions"),
    tally(moves("trade"), "trade offered", "trades offered"),
    tally(moves("accept"), "trade accepted", "trades accepted"),
    ...(riders.length > 0 ? [tally(riders.length, "rider", "riders")] : []),
    setting.chair.absent ? tally(moves("offer"), "offer", "offers") : tally(drafts.length, "draft", "drafts"),
  ];
}

/** What the package on the table is. */
export function describePackageStatus({ deal, count: counted, isOver }: Proceedings): string {
  if (deal) return "Agreed";
  if (isOver && !counted) return "Last on the table, and never voted on";
  return counted ? "Proposed, and did not pass" : "Drafted, not yet voted on";
}
