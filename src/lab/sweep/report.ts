import type { Deliverable } from "../../core/descriptor.js";
import { capitalised } from "../../core/language.js";
import type { RunRecord } from "../../core/store.js";
import { getSource } from "../../drawings/markup.js";
import { drawPanels, type Panel, type Panels } from "../../drawings/panels.js";
import { aside, type Cell, type Opening, type Report, type Table, text } from "../../report/blocks.js";
import { count, figure, formatCost, list, percent } from "../../report/prose.js";
import { renderTables } from "../../report/terminal.js";
import type { Estimate } from "../findings/estimates.js";
import { formatRange, formatSeeds, formatSigned, roundBounds } from "../findings/figures.js";
import { renderFiles } from "../findings/files.js";
import { countFewestTrials, type Performance, type Sweep } from "./findings.js";
import { MOST_ATTEMPTS, type SweepPlan, type Varied } from "./trials.js";

export interface SweepRecord {
  readonly run: Pick<RunRecord, "id" | "title" | "status" | "createdAt" | "usage">;
  readonly plan: SweepPlan;
  readonly sweep: Sweep;
  /** One actor's model, and that of every seat without its own. */
  readonly model: string;
  readonly verified: boolean;
  readonly warnings: readonly string[];
}

export const PLOT = "sweep.svg";

/** A recommendation that may give up more of the score than this is only the cheapest guess. */
const TOLERABLE_LOSS = 0.15;

const LEVELS: Readonly<Record<Varied, (level: string) => string>> = {
  size: (level) => `a team of ${level}`,
  talk: (level) => `talk “${level}”`,
  memory: (level) => `a memory of ${level}`,
  challenges: (level) => (level === "1" ? "1 challenge" : `${level} challenges`),
  split: (level) => `the split “${level}”`,
  models: (level) => `a team on ${level}`,
};

const points = (share: number): string => formatSigned(Math.round(100 * share));
const fixed = (value: number | null, digits = 2): string => value?.toFixed(digits) ?? "–";

export function writeAnswer({ sweep }: SweepRecord): Pick<Opening, "headline" | "detail" | "trust"> {
  const { vary, trials, levels, once, recommendation } = sweep;
  if (!recommendation) {
    return {
      headline: `Cannot tell from ${count(trials, "trial")}`,
      detail: `No difference could be measurable in fewer than ${countFewestTrials(levels.length)}.`,
      trust: { tone: "unknown", text: "Add tasks, or raise --runs." },
    };
  }
  const { level, attempts, score, best, shortfall } = recommendation;
  const named = LEVELS[vary];
  const top = levels.find((each) => each.level === best);
  const scored = (performance?: Performance): string => percent(performance?.score.value ?? 0);
  const [, loss] = roundBounds(shortfall);
  const headline =
    level !== null
      ? named(level)
      : attempts === 1
        ? "one actor"
        : `one actor that tries again, ${attempts.toFixed(1)} times on average`;
  const versus =
    level === best
      ? `against ${scored(top?.alone)} for one actor at equal budget`
      : `against ${scored(top?.team)} for the best team, ${named(best)}`;
  const useless = [once, ...levels.flatMap(({ team, alone }) => [team, alone])].every(({ score }) => score.value === 0);
  return {
    headline: useless ? "Nothing scored, alone or as a team" : `Use ${headline}`,
    detail: useless
      ? "Try another model, or an easier task."
      : `It scored ${percent(score)} in ${count(trials, "simulated trial")}, ${versus}.`,
    trust:
      level === best
        ? { tone: "passed", text: "Everything leaner was measurably worse." }
        : shortfall.high > TOLERABLE_LOSS
          ? {
              tone: "unknown",
              text: `It was not measurably worse, but these trials cannot rule out a loss of ${loss} points.`,
            }
          : { tone: "passed", text: `It was not measurably worse, and loses at most ${Math.max(0, loss)} points.` },
  };
}

function shareCell(share: Estimate): Cell {
  return { text: percent(share.value), note: formatRange(share) };
}

function toSpendCell(tokens: number, cost: number | null): Cell {
  return { text: figure(Math.round(tokens)), note: cost ? `$${Number(cost.toPrecision(2))}` : "" };
}

export function buildTables({ sweep: { vary, once, levels } }: SweepRecord): readonly [Table, Table] {
  const name = (level: string): string => capitalised(LEVELS[vary](level));
  const row = (label: string, { score, success, voices, redundancy, turns, ...spent }: Performance): Cell[] => [
    label,
    shareCell(score),
    percent(success.value),
    fixed(voices.value, 1),
    fixed(redundancy),
    fixed(turns, 1),
    toSpendCell(spent.tokens.value, spent.cost),
    spent.perSuccess ? toSpendCell(spent.perSuccess.tokens, spent.perSuccess.cost) : "–",
  ];
  const performances: Table = {
    kind: "table",
    figures: true,
    columns: ["Mean of a trial", "Score", "Success", "Voices", "Redundancy", "Turns", "Tokens", "Per success"],
    rows: [
      row("One actor, once", once),
      ...levels.flatMap(({ level, team, alone }) => [
        row(name(level), team),
        row(`… one actor, ${fixed(alone.attempts, 1)} attempts`, alone),
      ]),
    ],
  };
  const comparisons: Table = {
    kind: "table",
    figures: true,
    columns: ["Against one actor", "Points gained", "Measurable", "Overhead", "Efficiency", "Failure ratio"],
    rows: levels.map(({ level, gain, overhead, efficiency, failureRatio }) => [
      name(level),
      { text: points(gain.value), note: roundBounds(gain).map(formatSigned).join(" to ") },
      gain.measurable ? "yes" : "no",
      overhead === null ? "–" : `${points(overhead)}%`,
      fixed(efficiency),
      fixed(failureRatio),
    ]),
  };
  return [performances, comparisons];
}

export function buildPlot(record: SweepRecord): Panels {
  const { vary, once, levels, recommendation } = record.sweep;
  const spots = (measure: "score" | "voices" | "tokens"): Panel["spots"] => [
    [undefined, once[measure]],
    ...levels.map(({ team, alone }) => [team[measure], alone[measure]]),
  ];
  return {
    description: `Quality, diversity and cost of each team beside one actor. ${writeAnswer(record).headline}.`,
    series: ["Team", "One actor at equal budget"],
    rows: [
      { label: "One actor, once", strong: recommendation?.level === null && recommendation.attempts === 1 },
      ...levels.map(({ level }) => ({
        label: vary === "models" ? level : capitalised(LEVELS[vary](level)),
        strong: recommendation?.level === level,
      })),
    ],
    panels: [
      { title: "Quality: score", most: 1, label: percent, spots: spots("score") },
      { title: "Diversity: effective voices", label: figure, spots: spots("voices") },
      { title: "Cost: tokens a trial", label: figure, spots: spots("tokens") },
    ],
  };
}

export function buildReport(record: SweepRecord): Report {
  const { run, plan, sweep, model, verified, warnings } = record;
  const [performances, comparisons] = buildTables(record);
  const better = sweep.levels.filter(({ gain }) => gain.measurable).map(({ level }) => LEVELS[sweep.vary](level));
  const top = sweep.levels.reduce((most, each) => (each.team.score.value > most.team.score.value ? each : most));
  return {
    opening: {
      kicker: `A sweep of ${sweep.vary}${run.status === "finished" ? "" : ", unfinished"}: ${count(sweep.trials, "trial")}`,
      title: run.title,
      situation: "",
      ...writeAnswer(record),
    },
    brief: warnings.map((warning) => ({ section: "method", label: "Warning", text: warning })),
    sections: [
      {
        id: "teams",
        kicker: "Quality, diversity and cost",
        heading: `The best team scored ${percent(top.team.score.value)}, and one attempt by one actor ${percent(sweep.once.score.value)}`,
        blocks: [
          { kind: "panels", plot: buildPlot(record), file: PLOT },
          performances,
          aside(
            "Voices is the effective number of different outputs, and redundancy their mean similarity. Both compare words, so noise counts as diversity. Per success is all the tokens, those of failures too, over the successes.",
          ),
        ],
      },
      {
        id: "budget",
        kicker: "At equal budget",
        heading: better.length === 0 ? "No team measurably beat one actor" : `One actor was beaten by ${list(better)}`,
        blocks: [
          comparisons,
          aside(
            `One actor tried again until it had spent about as many tokens as that team, up to ${MOST_ATTEMPTS} times, and handed in its ${verified ? "best verified attempt" : "most frequent answer"}. Overhead is the team’s extra turns, efficiency its success over its ratio of turns, and the failure ratio its rate of failure over one actor’s.`,
          ),
        ],
      },
      {
        id: "method",
        kicker: "Method and cost",
        heading: `The sweep took ${count(run.usage.requests, "request")} and ${count(run.usage.inputTokens + run.usage.outputTokens, "token")}`,
        blocks: [
          text(
            `Sweep ${run.id} began on ${run.createdAt.slice(0, 10)}, on ${model}, with ${count(plan.tasks.length, "task")} and ${formatSeeds(plan)}. Cost: ${formatCost(run.usage)}.`,
          ),
          aside(
            "A trial is one task on one seed. Intervals are 95%. A difference is measurable by a one-sided sign test on paired trials at 5%, divided by the number of levels. The findings hold for these tasks: more seeds say nothing of other ones.",
          ),
        ],
      },
    ],
  };
}

export const SWEEP_FILES = ["sweep.html", "sweep.md", PLOT] as const;

export function buildSweepFiles(record: SweepRecord): Deliverable[] {
  const plot = { name: PLOT, content: getSource(drawPanels(buildPlot(record))) };
  return [...renderFiles(SWEEP_FILES, "sweep", buildReport(record)), plot];
}

export function summariseSweep(record: SweepRecord): string[] {
  const { headline, detail, trust } = writeAnswer(record);
  return [...renderTables(buildTables(record)), "", `${headline}. ${detail}`, trust.text, ...record.warnings];
}
