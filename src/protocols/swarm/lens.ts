import { DissensusError } from "../../core/errors.js";
import type { EngineEvent, Logged } from "../../core/event.js";
import type { Cast, Lens, Observation, Speech } from "../../core/lens.js";
import type { SwarmEnding, SwarmEvent } from "./rules/events.js";
import type { SwarmState } from "./rules/state.js";
import { listActors, MOST_EXECUTORS, type Task } from "./scenario/schema.js";

type ObservedSwarm = NonNullable<Task["swarm"]>;

export const ENDINGS: Readonly<Record<SwarmEnding, string>> = {
  verified: "a verified result",
  stalled: "a stall",
  "out-of-turns": "no turns left",
  "needs-person": "a question for a person",
};

const USUAL_TEAM: ObservedSwarm = {
  roles: [{ name: "planner" }, { name: "executor", concurrency: 3 }, { name: "reviewer" }],
  protocol: { max_revision_rounds: 3, arbitration: { on_conflict: "planner_decides" } },
};

function buildCast(task: Task): Cast {
  const actors = Object.entries(listActors(task)).flatMap(([role, names]) =>
    names.map((name) => ({ name, stance: `I work as the ${role}.`, brief: task.constraints, worth: {}, refuses: {} })),
  );
  return { title: task.title, situation: task.goal, language: "English", rounds: task.rounds, topics: [], actors };
}

function observe(log: readonly Logged<SwarmEvent | EngineEvent<Task>>[]): Observation {
  const [first] = log;
  if (first?.type !== "started") throw new RangeError("The log has no first event.");
  const speeches = log.flatMap((event): Speech[] => {
    if (event.type !== "tried" || event.attempt.changed.length === 0) return [];
    return [
      {
        seq: event.seq,
        actor: event.audience?.[0] ?? null,
        topic: null,
        option: null,
        text: event.attempt.did,
        attempts: [],
      },
    ];
  });
  const ended = log.findLast((event) => event.type === "ended");
  const result = ended && {
    label: ENDINGS[ended.ending],
    choices: {},
    holdouts: [],
    score: Number(ended.ending === "verified"),
  };
  return { cast: buildCast(first.scenario), positions: [], speeches, decisions: [], result: result ?? null };
}

function getLevel(level: string, least: number, most: number): number {
  if (/^\d+$/.test(level) && Number(level) >= least && Number(level) <= most) return Number(level);
  throw new DissensusError(
    "input.usage",
    `A swarm cannot have the level "${level}".`,
    `Give whole numbers from ${least} to ${most}.`,
  );
}

function withRole(task: Task, role: ObservedSwarm["roles"][number]): Task {
  const swarm = task.swarm ?? USUAL_TEAM;
  const own = swarm.roles.find(({ name }) => name === role.name);
  return { ...task, swarm: { ...swarm, roles: [...swarm.roles.filter((each) => each !== own), { ...own, ...role }] } };
}

/** Nobody holds a position, so there is nothing to probe. A run scores 1 if it is verified. */
export const swarmLens: Lens<Task, SwarmState, SwarmEvent | EngineEvent<Task>> = {
  cast: buildCast,
  observe,
  team: {
    verified: true,
    alone: (task) => ({ ...task, swarm: undefined }),
    seats: (task) => Object.values(listActors(task)).flat(),
    dials: {
      size: {
        levels: ["2", "4", "8"],
        set: (task, level) => withRole(task, { name: "executor", concurrency: getLevel(level, 1, MOST_EXECUTORS) }),
      },
      challenges: {
        levels: ["0", "1", "3"],
        set(task, level) {
          const { swarm = USUAL_TEAM } = withRole(task, { name: "reviewer" });
          return {
            ...task,
            swarm: { ...swarm, protocol: { ...swarm.protocol, max_revision_rounds: getLevel(level, 0, 20) } },
          };
        },
      },
      split: {
        levels: ["whole", "parts"],
        set(task, level) {
          if (level === "parts") return withRole(task, { name: "planner", tools: ["task_split"] });
          if (level === "whole") return { ...withRole(task, { name: "planner", tools: [] }), subtasks: [] };
          throw new DissensusError("input.usage", `A swarm cannot be split as "${level}".`, "Use whole or parts.");
        },
      },
    },
  },
};
