import type { EngineEvent, Logged } from "../../../core/event.js";
import type { Call, RunRecord } from "../../../core/store.js";
import {
  aside,
  type Block,
  type Cell,
  foldLongTable,
  present,
  type Report,
  type Section,
  text,
} from "../../../report/blocks.js";
import { count, dollars, figure, list } from "../../../report/prose.js";
import type { SwarmEnding, SwarmEvent } from "../rules/events.js";
import { getTask } from "../rules/rulings.js";
import type { Job, SwarmState } from "../rules/state.js";
import type { Task } from "../scenario/schema.js";
import { type Cost, type Costs, computeCosts } from "./cost.js";
import { describeHappening } from "./events.js";

export interface Solved {
  readonly run: RunRecord;
  readonly log: readonly Logged<SwarmEvent | EngineEvent<Task>>[];
  readonly calls: readonly Call[];
  readonly state: SwarmState;
}

const HEADLINES: Readonly<Record<SwarmEnding, string>> = {
  verified: "Verified",
  stalled: "Not verified: the work stalled",
  "out-of-turns": "Not verified: the turns ran out",
  "needs-person": "Not verified: it needs a person",
};

const MOST_HAPPENINGS = 300;
const MOST_PATCH_LINES = 400;

export function computeRunCosts({ run, log, calls, state }: Solved): Costs {
  return computeCosts(log as Logged<SwarmEvent>[], calls, run.usage, getTask(state).interventionPrice);
}

function describeCost({ rounds, tokens, money, seconds, interventions, total }: Cost): string {
  const parts = [
    count(rounds, "round"),
    count(tokens, "token"),
    `${figure(seconds)} s`,
    count(interventions, "intervention"),
  ];
  return `${list(parts)}. ${money === null ? "The model's price is unknown" : `In all ${dollars(total)}`}.`;
}

function describePatch({ ended }: SwarmState): string {
  if (!ended) return "There is no patch until the run ends.";
  if (ended.changed.length === 0) return "Nothing was changed.";
  const which = ended.ending === "verified" ? "The patch" : "The patch is the best state that was tested. It";
  const { changed, deleted = [] } = ended;
  const written = changed.filter((path) => !deleted.includes(path));
  const changes = written.length > 0 && `changes ${list(written, 6)}`;
  return `${which} ${[changes, deleted.length > 0 && `deletes ${list(deleted)}`].filter(Boolean).join(", and ")}.`;
}

/** The files of which a model was shown some or all. Null for a run whose log does not say. */
export function listSent({ log }: Pick<Solved, "log">): string[] | null {
  const turns = log.flatMap((event) => ("turns" in event && event.turns > 0 ? [event.sent] : []));
  return turns.includes(undefined) ? null : [...new Set(turns.flatMap((sent) => sent ?? []))].sort();
}

function describeSent(solved: Solved): string {
  const sent = listSent(solved);
  const withheld = solved.state.brief?.access.credentials ?? [];
  const shown =
    sent === null
      ? "This run did not record which files were sent."
      : `Sent to a model: ${list(sent, 12) || "no file"}.`;
  return withheld.length > 0 ? `${shown} Withheld as credentials: ${list(withheld, 6)}.` : shown;
}

function buildSentSection(solved: Solved): Section {
  const sent = listSent(solved);
  const withheld = solved.state.brief?.access.credentials ?? [];
  return {
    ...{ id: "sent", kicker: "Sent" },
    heading: sent === null ? "The files sent are not recorded" : `A model was shown ${count(sent.length, "file")}`,
    blocks: present(
      sent !== null && sent.length > 0 && { kind: "list", items: sent },
      withheld.length > 0 && text(`Withheld as credentials: ${list(withheld)}. --read FILE lends one to commands.`),
      aside("A model is also told the names of the copied files and what commands print, which may quote other files."),
    ),
  };
}

/** What the reader should know before relying on the result. */
function writeCaveats({ log, state }: Solved): string[] {
  const { brief, ended, asked, attended } = state;
  const { milestones, followUps } = getTask(state);
  const { unsandboxed, network, env = [] } = brief?.access ?? {};
  const unreached = milestones.filter(
    (name) => ![...asked].some((key) => key.startsWith("milestone") && key.endsWith(` ${name}`)),
  );
  const left = followUps.length - (brief?.request ?? 0);
  const first = log.find((event) => event.type === "surveyed");
  const failed = [...state.jobs.values()].flatMap(({ status, subtask }) =>
    status === "failed" && subtask.goal !== brief?.goal ? subtask.id : [],
  );
  return [
    unsandboxed && "Commands ran with no sandbox.",
    network && !unsandboxed && "Commands had the network.",
    env.length > 0 && `Commands were given ${list(env)}.`,
    state.programs.length > 0 &&
      `It was tested with ${list(state.programs)} made executable, which the patch does not do.`,
    failed.length > 0 && `Given up or dropped: ${list(failed, 6)}.`,
    ended && left > 0 && `${count(left, "follow-up")} did not begin.`,
    ended && attended && unreached.length > 0 && `No milestone was reached at ${list(unreached)}.`,
    ended?.warnings !== undefined && `Lint warnings: ${first?.warnings ?? 0} before, ${ended.warnings} after.`,
    log.some(
      (event) => event.type === "tried" && event.attempt.result === "refused" && event.attempt.changed.length > 0,
    ) &&
      "A model tried a change that is not allowed, such as to the tests or to a file that it could not see. It was refused.",
  ].filter((each) => typeof each === "string");
}

export function writeSummary(solved: Solved): string[] {
  const { ended } = solved.state;
  return [
    ...(ended ? [`${HEADLINES[ended.ending]}. ${ended.reason}`, describePatch(solved.state)] : []),
    describeSent(solved),
    ...writeCaveats(solved),
    `Cost: ${describeCost(computeRunCosts(solved))}`,
  ];
}

function getStatus(job: Job | undefined, state: SwarmState): Cell {
  if (!job || job.status === "merged") return { tone: "passed", text: "Merged" };
  if (job.status === "failed") return { tone: "failed", text: "Not done" };
  return { tone: "unknown", text: state.ended ? "Not reached" : "Under way" };
}

function buildCostSection(solved: Solved): Section {
  const { state, calls } = solved;
  const costs = computeRunCosts(solved);
  const cells = ({ rounds, tokens, money, seconds, interventions, total }: Cost): string[] => [
    ...[figure(rounds), figure(tokens), figure(seconds), figure(interventions), dollars(money), dollars(total)],
  ];
  const columns = ["Task", "State", "Rounds", "Tokens", "Seconds", "Interventions", "Money", "Total"];
  const begun = new Set(costs.tasks.map(({ id }) => id));
  const rows = [
    ["The whole run", "", ...cells(costs)],
    ...costs.tasks.map((task) => [task.id, getStatus(state.jobs.get(task.id), state), ...cells(task)]),
  ];
  const waiting = [...state.jobs.keys()].filter((id) => !begun.has(id));
  const models = [...new Set(calls.flatMap(({ kind, model }) => (kind === "command" ? [] : model)))];
  const blocks = present(
    ...foldLongTable(columns, rows, "task"),
    waiting.length > 0 && text(`Not begun: ${list(waiting, 10)}.`),
    aside(
      `The whole run includes planning, merging and ${count(calls.filter(({ kind }) => kind === "command").length, "command")}. ` +
        `An intervention is priced at ${dollars(costs.interventionPrice)}. Models: ${list(models) || "none was asked"}.`,
    ),
  );
  return { id: "cost", kicker: "Cost", heading: `It took ${count(costs.rounds, "round")}`, blocks };
}

function buildExcerpt(
  lines: readonly string[],
  most: number,
  block: (lines: readonly string[]) => Block,
  where: string,
): Block[] {
  const more = lines.length - most;
  return present(
    lines.length > 0 && block(lines.slice(0, most)),
    more > 0 && aside(`${count(more, "more line")}: see ${where}.`),
  );
}

export function buildReport(solved: Solved): Report {
  const { run, log, state } = solved;
  const { ended, brief = getTask(state) } = state;
  const verified = ended?.ending === "verified";
  const happenings = log.flatMap((event) =>
    event.type === "briefed" ? `Request: ${event.brief.goal}` : (describeHappening(event) ?? []),
  );
  const attempts = log.flatMap((event) => (event.type === "tried" ? event.attempt.result : []));
  const patch =
    ended?.patch
      .replace(/[^\P{Cc}\n\t]/gu, "")
      .trimEnd()
      .split("\n")
      .filter(Boolean) ?? [];
  const caveats = writeCaveats(solved);
  const failing = verified ? [] : (ended?.tested.failing ?? []);
  return {
    opening: {
      kicker: `Run ${run.id}`,
      title: run.title,
      situation: brief.goal === run.title ? "" : brief.goal,
      headline: ended ? HEADLINES[ended.ending] : "Not finished",
      detail: ended?.reason ?? (run.pause ?? run.failure)?.reason ?? "It is still running.",
      trust: verified
        ? {
            tone: "passed",
            text: `This command passes on the result, which shows only what it checks: ${brief.verify}`,
          }
        : { tone: ended ? "failed" : "unknown", text: `This command does not pass yet: ${brief.verify}` },
    },
    brief: [
      { section: "patch", label: "Patch", text: describePatch(state) },
      ...(caveats.length > 0 ? [{ section: "course", label: "Take note", text: caveats.join(" ") }] : []),
      { section: "sent", label: "Sent", text: describeSent(solved) },
      { section: "cost", label: "Cost", text: describeCost(computeRunCosts(solved)) },
    ],
    sections: [
      {
        id: "patch",
        kicker: "Patch",
        heading: `${count(ended?.changed.length ?? 0, "file")} changed`,
        blocks: present(
          failing.length > 0 && text(`Still failing: ${list(failing, 20)}.`),
          ...buildExcerpt(patch, MOST_PATCH_LINES, (lines) => ({ kind: "commands", lines }), "patch.diff"),
          brief.constraints.length > 0 && text("The constraints were:"),
          { kind: "list", items: brief.constraints },
        ),
      },
      {
        id: "course",
        kicker: "Course",
        heading: `${count(attempts.length, "turn")} by executors, ${figure(attempts.filter((each) => each === "worse").length)} rolled back`,
        blocks: buildExcerpt(
          happenings,
          MOST_HAPPENINGS,
          (items) => ({ kind: "list", items }),
          `dissensus log ${run.id}`,
        ),
      },
      buildSentSection(solved),
      buildCostSection(solved),
    ],
  };
}
