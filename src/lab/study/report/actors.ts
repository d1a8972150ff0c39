import type { Sharing } from "../../../core/sharing.js";
import type { Block, Cell, Section } from "../../../report/blocks.js";
import { aside, foldLongTable, forTerminal, heading, present, text } from "../../../report/blocks.js";
import { count, figure, list, quoted } from "../../../report/prose.js";
import { type ArmRecord, listFinished } from "../../findings/arm.js";
import type { ActorConduct, Concession, Grievance } from "../../findings/dissent.js";
import { rankByCount } from "../../findings/estimates.js";
import { formatRuns, formatShareOfTotal, shareCell } from "../../findings/figures.js";
import { countDistinctPositions, type TopicPositions } from "../../findings/positions.js";

export const OTHER_OPTIONS = "Other options";
/** Beyond this many rows in all, the tables of further questions are folded. */
const OPEN_ROWS = 20;
const MOST_NAMES = 3;

export function describeHoldouts(conduct: readonly ActorConduct[]): string {
  const [most] = conduct;
  if (!most || most.heldOut.count === 0) return "Nobody held out in any run";
  const names = conduct.filter(({ heldOut }) => heldOut.count === most.heldOut.count).map(({ actor }) => actor);
  const others = conduct.filter(({ heldOut }) => heldOut.count > 0).length - names.length;
  const who = names.length > MOST_NAMES ? count(names.length, "actor") : list(names);
  return `${who} held out in ${formatRuns(most.heldOut)}${others > 0 ? `, and ${count(others, "other")} less often` : ""}`;
}

/** Null if nobody capitulated in any run. */
export function describeCapitulations(arm: ArmRecord): string | null {
  const runs = listFinished(arm);
  const named = rankByCount(runs.flatMap(({ result }) => result.capitulated ?? [])).map(
    ([actor, times]) => `${actor} in ${formatRuns({ count: times, of: runs.length })}`,
  );
  if (named.length === 0) return null;
  return `Some capitulated, giving up every first position for nothing: ${list(named, MOST_NAMES)}.`;
}

function toGrievanceCell([first, ...rest]: readonly Grievance[]): Cell {
  if (!first) return "No one question";
  const more = rest.length > 0 ? ` Also at odds on ${count(rest.length, "other question")}.` : "";
  return {
    text: `Wanted ${quoted(first.wanted)}${first.got === null ? "" : `, got ${quoted(first.got)}`}`,
    note: `In ${count(first.runs, "run")}.${more}`,
  };
}

function buildHoldoutBlocks(conduct: readonly ActorConduct[]): Block[] {
  const holdouts = conduct.filter(({ heldOut }) => heldOut.count > 0);
  if (holdouts.length === 0) return [];
  const rows = holdouts.map(({ actor, heldOut, grievances }) => [
    actor,
    shareCell(heldOut),
    toGrievanceCell(grievances),
  ]);
  const rest = conduct.length - holdouts.length;
  return [
    ...foldLongTable(["Actor", "Held out", "Most often at odds on"], rows, "actor"),
    aside(
      `To hold out is to refuse the result, or stand against it.${rest > 0 ? ` ${count(rest, "other actor")} never did.` : ""} What an actor wanted goes with their refusal, and may not have caused it.`,
    ),
  ];
}

function buildConcessionBlocks(concessions: readonly Concession[]): Block[] {
  if (concessions.length === 0) return [];
  const rows = concessions.map(({ actor, from, to, share, kept }): Cell[] => [
    actor,
    shareCell(share),
    { text: quoted(to), note: `Opened with ${quoted(from)}` },
    kept.length > 0 ? list(kept.map(quoted), MOST_NAMES) : "None of their opening positions",
  ]);
  return [
    heading("Who gave way, and what they got"),
    ...foldLongTable(["Actor", "Runs", "Went along with", "And mostly got"], rows, "actor"),
    aside("Each actor’s most frequent concession, beside what it won in most of the same runs."),
  ];
}

/** `examples` has the id of one run for each ending. */
export function buildDissentSection(
  conduct: readonly ActorConduct[],
  concessions: readonly Concession[],
  examples: readonly { readonly words: string; readonly example: string }[],
  sharing: Sharing,
): Section | null {
  const [first] = examples;
  if (!first || conduct.length === 0) return null;
  const runs = list(examples.slice(0, MOST_NAMES).map(({ words, example }) => `${example} (${words})`));
  const lines = ["report", ...(concessions.length > 0 ? ["explain"] : [])].map(
    (command) => `dissensus ${command} ${first.example}`,
  );
  return {
    id: "dissent",
    kicker: "Who objected, and who moved",
    heading: describeHoldouts(conduct),
    blocks: present(
      ...buildHoldoutBlocks(conduct),
      ...buildConcessionBlocks(concessions),
      sharing === "private" &&
        forTerminal(text(`For their own words, read a run: ${runs}.`), { kind: "commands", lines }),
    ),
  };
}

function topicBlocks({ question, options, actors }: TopicPositions, finished: number): Block[] {
  const rows = actors.map(({ name, opened, ended }) => ({
    label: name,
    cells: ended.map((runs, at) => ({
      share: runs / finished,
      figure: figure(runs),
      ...(at === opened && { mark: "opened here" }),
    })),
  }));
  const columns = options.map((option) => option ?? OTHER_OPTIONS);
  return [heading(question), { kind: "heat", plot: { corner: "Actor", columns, rows } }];
}

export function buildStandingsSection(topics: readonly TopicPositions[], finished: number): Section | null {
  const [first] = topics;
  if (!first) return null;
  const stances = topics.flatMap(({ actors }) => actors.filter(({ ended }) => ended.some((runs) => runs > 0)));
  const left = stances.filter(({ moved }) => moved > finished / 2).length;
  const blocks = topics.map((topic) => topicBlocks(topic, finished));
  const open = Math.floor(OPEN_ROWS / Math.max(1, first.actors.length));
  const more = blocks.slice(open);
  return {
    id: "actors",
    kicker: "Actors by options",
    heading:
      left === 0
        ? "In debate, actors mostly kept their opening positions"
        : `In debate, ${formatShareOfTotal({ count: left, of: stances.length })} opening positions ${left === 1 ? "was" : "were"} usually given up`,
    blocks: present(
      aside(
        `In how many of ${count(finished, "run")} each actor last spoke for each option. A marked cell is where they opened in most runs. An actor may sign terms that they did not speak for.`,
      ),
      ...blocks.slice(0, open).flat(),
      more.length > 0 && {
        kind: "folded",
        summary: count(more.length, open > 0 ? "more question" : "question"),
        blocks: more.flat(),
      },
    ),
  };
}

function buildPlot({ question, options, rounds: { said, held } }: TopicPositions) {
  const series = options
    .map((option, at) => ({
      label: option ?? OTHER_OPTIONS,
      values: said[at] ?? [],
      ...(held[at] && { dashed: held[at] }),
    }))
    .filter(({ values, dashed = [] }) => [...values, ...dashed].some((value) => value > 0));
  const moves = series.map(
    ({ label, values }) => `${label} from ${values[0]?.toFixed(1)} to ${values.at(-1)?.toFixed(1)}`,
  );
  return {
    title: question,
    description: `Actors who spoke for each option, first to last: ${moves.join("; ")}.`,
    steps: (said[0] ?? []).map((_, round) => (round === 0 ? "Opening" : `Round ${round}`)),
    series,
  };
}

function writeHeading(arm: ArmRecord): string {
  const [first, last] = [0, Infinity].map((round) => countDistinctPositions(arm, "said", round)?.value.toFixed(1));
  if (first === undefined) return `The average question ended with ${last} positions`;
  const held = countDistinctPositions(arm, "held")?.value.toFixed(1);
  const inside = held !== undefined && held !== last ? ` aloud, and ${held} in private` : "";
  return `The average question opened with ${first} positions, and ended with ${last}${inside}`;
}

export function buildRoundsSection(
  arm: ArmRecord,
  topics: readonly TopicPositions[],
  conduct: readonly ActorConduct[],
): Section | null {
  const played = topics.filter(({ rounds }) => (rounds.said[0]?.length ?? 0) > 1);
  if (played.length === 0) return null;
  const peak = played
    .flatMap(({ rounds }) => [...rounds.said, ...rounds.held].flat())
    .reduce((most, value) => Math.max(most, value), 1);
  const polled = played.some(({ rounds }) => rounds.held.length > 0);
  const of = listFinished(arm).length;
  const hiding = conduct
    .filter(({ concealed }) => concealed > 0)
    .sort((a, b) => b.concealed - a.concealed)
    .map(({ actor, concealed }) => `${actor} (${formatRuns({ count: concealed, of })})`);
  return {
    id: "positions",
    kicker: "Positions by round",
    heading: writeHeading(arm),
    blocks: present(
      polled &&
        text(
          hiding.length === 0
            ? "Nobody ended a debate saying one thing and privately holding another."
            : `Some ended a debate saying one thing and privately holding another: ${list(hiding, 4)}.`,
        ),
      aside(
        `How many actors backed each option, on average. ${polled ? "Solid lines are what they said, and dashed lines what they privately held; where only one shows, the two agree. " : ""}A debate that ended early keeps its last positions.`,
      ),
      { kind: "lines", plots: played.map((topic) => ({ ...buildPlot(topic), most: Math.ceil(peak) })) },
    ),
  };
}
