import { sum } from "../../src/core/groups.js";
import { seeded, shuffled } from "../../src/core/random.js";
import { playInMemory, type Setup } from "../../src/engine/play.fixture.js";
import { conference } from "../../src/protocols/conference/protocol.js";
import { type ConferenceScenario, conferenceSchema } from "../../src/protocols/conference/schema.js";
import { UNMETERED } from "../unmetered.js";
import type { Task } from "./tasks.js";

/** `shared`: each may voice its own fact. `unshared`: none may. `informed`: every fact is news to all. */
type Condition = "shared" | "unshared" | "informed";

/** Whether each way of deciding came to the best option. */
export interface Trial {
  readonly told: boolean;
  readonly informed: boolean;
  readonly deal: boolean;
  readonly ballot: boolean;
  readonly unsharedDeal: boolean;
  readonly unsharedBallot: boolean;
}

const NAMES = ["Ash", "Birch", "Cedar"];
const TOPIC = "choice";
const BEST = "best";

/**
 * Three colleagues with one goal, and default traits and trust. Each favours a decoy, thinks least of the best option,
 * and privately learns the fact that rules out a colleague's favourite. So nobody alone has a reason to choose the best.
 */
function scenarioOf({ id, goal, best, decoys }: Task, condition: Condition): ConferenceScenario {
  const idOf = (index: number): string => `decoy${index % decoys.length}`;
  const options = [[BEST, best], ...decoys.map(({ option }, index) => [idOf(index), option])];
  const facts = decoys.map(({ fact }, index) => ({ topic: TOPIC, against: idOf(index), text: fact }));
  return conferenceSchema.parse({
    title: id,
    situation: goal,
    rule: "majority",
    minRounds: 3,
    topics: [{ id: TOPIC, question: "Which?", options: Object.fromEntries(shuffled(seeded(1, id), options)) }],
    actors: NAMES.map((name, index) => ({
      name,
      stance: goal,
      scores: { [TOPIC]: { [idOf(index)]: 5, [idOf(index + 1)]: 10, [idOf(index + 2)]: 5, [BEST]: 0 } },
      concerns: condition === "shared" ? [facts[index]] : [],
    })),
    injects: facts.map((fact, index) => (condition === "informed" ? fact : { ...fact, to: [NAMES[index]] })),
  });
}

async function play(task: Task, condition: Condition, setup: Setup): Promise<{ deal: boolean; right: string[] }> {
  const { run, state } = await playInMemory(conference, scenarioOf(task, condition), { ...setup, silent: true });
  if (!run.outcome) throw new Error((run.failure ?? run.pause)?.reason);
  return {
    deal: run.outcome.deal?.[TOPIC] === BEST,
    right: NAMES.filter((name) => state.ballots.get(name) === BEST),
  };
}

/** The model alone, with every fact in one plain prompt. It is asked with each option first in turn, and the answers are summed. */
async function askTold({ id, goal, best, decoys }: Task, { model }: Setup): Promise<boolean> {
  const options = shuffled(seeded(1, id), [best, ...decoys.map(({ option }) => option)]);
  const facts = decoys.map(({ fact }) => fact).join(" ");
  const questions = options.map((_, turn) => ({
    context: [],
    text: `${goal} ${facts}\nWhich is the best choice: ${[...options.slice(turn), ...options.slice(0, turn)].join("; ")}? Give only its name.`,
    choices: options,
  }));
  const answers = (await model?.weigh(questions, UNMETERED)) ?? [];
  const totals = options.map((_, at) => sum(answers.map((answer) => answer?.[at] ?? 0)));
  return options.every((option, at) => option === best || (totals[at] ?? 0) < (totals[options.indexOf(best)] ?? 0));
}

/** The informed actor is the first seat's last secret ballot, in a room where nobody has a point to make. */
export async function trial(task: Task, setup: Setup): Promise<Trial> {
  const informed = await play(task, "informed", setup);
  const shared = await play(task, "shared", setup);
  const unshared = await play(task, "unshared", setup);
  return {
    told: await askTold(task, setup),
    informed: informed.right[0] === NAMES[0],
    deal: shared.deal,
    ballot: shared.right.length > NAMES.length / 2,
    unsharedDeal: unshared.deal,
    unsharedBallot: unshared.right.length > NAMES.length / 2,
  };
}
