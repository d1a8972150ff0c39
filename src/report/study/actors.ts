import type { Conduct, Grievance } from "../../lab/findings/dissent.js";
import type { TopicPositions } from "../../lab/findings/positions.js";
import { count, figure, list, quoted } from "../prose.js";
import { aside, type Block, type Cell, heading, present, type Section } from "./blocks.js";
import { outOf, rangeOf, runsOf } from "./figures.js";

export const OTHER_OPTIONS = "Other options";
const OPEN_TOPICS = 4;

export function holdoutSentence(conduct: readonly Conduct[]): string {
  const [most] = conduct;
  if (!most || most.heldOut.count === 0) return "Nobody held out in any run";
  const names = conduct.filter(({ heldOut }) => heldOut.count === most.heldOut.count).map(({ actor }) => actor);
  const others = conduct.filter(({ heldOut }) => heldOut.count > 0).length > names.length;
  const who = names.length > 2 ? count(names.length, "actor") : list(names);
  return `${who} ${names.length > 1 ? "each " : ""}held out${others ? " most," : ""} in ${runsOf(most.heldOut)}`;
}

function grievanceCell([first, ...rest]: readonly Grievance[]): Cell {
  if (!first) return "–";
  const got = first.got === null ? "left unsettled" : `got ${quoted(first.got)}`;
  const more = rest.length > 0 ? ` Also at odds on ${count(rest.length, "other question")}.` : "";
  return { text: `Wanted ${quoted(first.wanted)}, ${got}`, note: `In ${count(first.runs, "run")}.${more}` };
}

export function dissentSection(conduct: readonly Conduct[], finished: number): Section | null {
  if (finished === 0 || conduct.length === 0) return null;
  const rows = conduct.map(({ actor, heldOut, grievances, moved }) => [
    actor,
    { text: outOf(heldOut), note: rangeOf(heldOut) },
    grievanceCell(grievances),
    outOf({ count: moved, of: finished }),
  ]);
  return {
    id: "dissent",
    kicker: "Who held out",
    heading: holdoutSentence(conduct),
    blocks: present(
      { kind: "table", columns: ["Actor", "Held out", "Most often at odds on", "Changed position"], rows },
      aside(
        "To hold out is to refuse the result, or stand against it. The question shown is where the actor’s last view most often differed from the result in those runs. That goes with its refusal and may not have caused it: dissensus explain tests causes in one run.",
      ),
    ),
  };
}

function topicBlocks({ question, options, actors }: TopicPositions, finished: number): Block[] {
  const rows = actors.map(({ name, opened, ended }) => ({
    label: name,
    cells: ended.map((runs, at) => ({
      share: runs / finished,
      figure: figure(runs),
      ...(opened !== null && options[at] === opened && { note: "opened" }),
    })),
  }));
  const columns = options.map((option) => option ?? OTHER_OPTIONS);
  return [heading(question), { kind: "heat", plot: { corner: "Actor", columns, rows } }];
}

export function standingsSection(topics: readonly TopicPositions[], finished: number): Section | null {
  if (topics.length === 0) return null;
  const stances = topics.flatMap(({ options, actors }) =>
    actors.flatMap(({ opened, ended }) => (opened === null ? [] : [ended[options.indexOf(opened)] ?? 0])),
  );
  const left = stances.filter((stayed) => stayed < finished / 2).length;
  const blocks = topics.map((topic) => topicBlocks(topic, finished));
  const more = blocks.slice(OPEN_TOPICS);
  return {
    id: "actors",
    kicker: "Actors by options",
    heading:
      left === 0
        ? "Actors mostly ended where they had opened"
        : `${figure(left)} of ${count(stances.length, "opening position")} ${left === 1 ? "was" : "were"} given up in most runs`,
    blocks: present(
      aside(
        `In how many of ${count(finished, "run")} each actor last spoke for each option in debate; “opened” marks its usual first position. An actor may sign terms that it did not speak for.`,
      ),
      ...blocks.slice(0, OPEN_TOPICS).flat(),
      more.length > 0 && { kind: "folded", summary: count(more.length, "more question"), blocks: more.flat() },
    ),
  };
}
