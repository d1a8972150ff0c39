import type { Command } from "commander";
import type { ReviewOptions } from "../app/review.js";
import { DissensusError } from "../core/errors.js";
import type { HeldCourse, HeldOrder } from "../core/held-orders.js";
import { decimal, type Printing, withEscalation, withPlayFlags } from "./flags.js";
import { playAndPrint } from "./playing.js";
import { commandLine, print } from "./print.js";

const VERDICTS = ["approve", "replace", "again"] as const;
const MOST_RECALLED = 3;

type ReviewFlags = Omit<ReviewOptions, "verdict"> & Printing & Partial<Record<ReviewOptions["verdict"], boolean>>;

function formatPoints(value: number): string {
  return `${value > 0 ? "+" : ""}${Number(value.toFixed(1))}`;
}

function formatCourse(
  label: string,
  { words, severity, objectives, points: { quiet, worst, best } }: HeldCourse,
): string[] {
  const range = worst === best ? "" : ` (${formatPoints(worst)} to ${formatPoints(best)}, by what others do)`;
  return [
    `  ${label}: ${words}`,
    `    Severity ${severity}; worth ${formatPoints(quiet)} to its own side${range}`,
    ...objectives
      .filter((each) => each.points !== 0)
      .map((each) => `    ${formatPoints(each.points).padStart(7)}  ${each.text}`),
  ];
}

function formatHeldOrder({ number, team, round, held, milder, basis, ballots }: HeldOrder): string[] {
  return [
    `Order ${number}, by ${team} in round ${round}`,
    ...formatCourse("Held", held),
    ...formatCourse("Milder", milder),
    ...(basis === "judgement" ? ["  Some of these points are a model's judgement."] : []),
    ...ballots.flatMap(({ actor, backed, reason, moves: [chosen, ...others], recalled }) => {
      if (!chosen) return `  ${actor} did not vote for it`;
      const chance = (probability: number): string => `${Math.round(probability * 100)}%`;
      return [
        `  ${actor}${backed ? "" : ", who did not vote for it,"} ${chosen.words} (${chance(chosen.probability)})`,
        `    Why: ${reason}`,
        ...others
          .filter(({ probability }) => probability >= 0.05)
          .map(({ words, probability }) => `    Might have ${words} (${chance(probability)})`),
        ...recalled.slice(0, MOST_RECALLED).map((memory) => `    Recalled: ${memory}`),
      ];
    }),
    "",
  ];
}

export function addReview(root: Command): void {
  withEscalation(withPlayFlags(root.command("review")))
    .description("show the orders or moves that the escalation filter holds, or give a verdict on them and play on")
    .argument("<id>", "the id of a paused run, or its first characters")
    .option("--approve", "let the order stand")
    .option("--replace", "put the milder order in its place")
    .option("--again", "send it back, and ask the team again")
    .option("--order <n>", "give the verdict on the order with this number only, and not on all that wait", decimal)
    .option("--note <text>", "why; a team that is asked again hears it")
    .action(async (id: string, flags: ReviewFlags) => {
      const [verdict, second] = VERDICTS.filter((each) => flags[each]);
      if (second || (!verdict && (flags.order ?? flags.note ?? flags.escalation) !== undefined)) {
        throw new DissensusError("input.usage", "A review takes one verdict.", "Give --approve, --replace or --again.");
      }
      const { listHeldOrders, review } = await import("../app/review.js");
      if (verdict) {
        await playAndPrint(flags, (signal, watcher) => review(id, { ...flags, verdict, signal }, watcher));
        return;
      }
      const found = await listHeldOrders(id);
      const only = found.held.length > 1 ? "Without --order, it is for all that wait." : "";
      const next = `Give a verdict with --approve, --replace or --again, as in: ${commandLine(`review ${found.id} --order ${found.held[0]?.number} --replace`)}`;
      print(flags, found, [
        ...found.held.flatMap(formatHeldOrder),
        ...(found.held.length === 0
          ? [`Run ${found.id} has no order that waits for review.`]
          : [next, only].filter(Boolean)),
      ]);
    });
}
