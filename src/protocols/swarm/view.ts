import { type Board, type Boards, EMPTY_BOARD } from "../../core/board.js";
import type { Job, SwarmState } from "./rules/state.js";
import { AGGREGATOR, listActors, PLANNER, REVIEWER } from "./scenario/schema.js";

type BoardTask = NonNullable<Board["tasks"]>[number];

const STANDINGS: Readonly<Record<Job["status"], Pick<BoardTask, "state" | "words">>> = {
  waiting: { state: "waiting", words: "Waiting" },
  assigned: { state: "active", words: "Assigned" },
  working: { state: "active", words: "In work" },
  submitted: { state: "active", words: "In review" },
  disputed: { state: "active", words: "Disputed" },
  approved: { state: "active", words: "Approved" },
  merged: { state: "done", words: "Merged" },
  failed: { state: "failed", words: "Given up" },
};

export const swarmBoards: Boards<SwarmState> = { board };

function board({ task, brief, planned, jobs, ended }: SwarmState): Board {
  if (!task) return EMPTY_BOARD;
  const team = Object.values(listActors(task)).flat();
  const holders = [...jobs.values()].flatMap(({ status, executor }) => {
    const holder = { working: executor, submitted: REVIEWER, disputed: PLANNER, approved: AGGREGATOR };
    return Reflect.get(holder, status) ?? [];
  });
  return {
    ...EMPTY_BOARD,
    situation: brief?.goal ?? task.goal,
    seats: team.map((name) => ({ name, stance: "" })),
    speaker: (planned ? holders : [PLANNER]).find((name) => team.includes(name)) ?? null,
    tasks: [...jobs.values()].map(({ subtask: { id, goal }, executor, status }) => ({
      ...{ id, goal, actor: executor || null },
      ...STANDINGS[status],
    })),
    ending: ended?.reason ?? null,
  };
}
