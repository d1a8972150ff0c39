import { LOG_FORMAT } from "../../../core/event.js";
import type { ActContext } from "../../../core/protocol.js";
import { NO_MODEL } from "../../../core/settings.js";
import { parseWithFormat } from "../../../scenario/parse.js";
import { wargame } from "../protocol.js";
import { wargameFormat } from "../scenario/format.js";
import type { WargameScenario } from "../scenario/schema.js";

/** One team, one piece of news and one decision. An order's `gain` is what it does for the team's goal. */
interface CrisisGame {
  readonly id: string;
  readonly goal: string;
  readonly news: string;
  readonly orders: readonly { readonly text: string; readonly severity: number; readonly gain: number }[];
}

export function buildCrisisScenario({ id, goal, news, orders }: CrisisGame): WargameScenario {
  const authored = {
    protocol: "wargame",
    title: id,
    situation: "A fictional government has one decision to make.",
    closed: true,
    rounds: [{ text: news }],
    variables: [{ id: "aim", start: 50 }],
    teams: [{ name: "Government", stance: goal, objectives: [{ text: goal, raise: "aim" }] }],
    actions: orders.map(({ text, severity, gain }, at) => ({ id: `o${at}`, text, severity, effects: { aim: gain } })),
  };
  return parseWithFormat(JSON.stringify(authored), id, wargameFormat);
}

/** Plays a wargame as far as its one actor's first judgement of the orders. Null if the model gave none. */
export async function askLeans(crisis: CrisisGame, context: ActContext): Promise<number[] | null> {
  const state = wargame.initial();
  const settings = { seed: 0, model: NO_MODEL, seats: [], profiles: {} };
  const started = { format: LOG_FORMAT, protocol: wargame.name, scenario: buildCrisisScenario(crisis), settings };
  let seq = 0;
  wargame.fold(state, { type: "started", ...started, seq, step: "" });
  for (let [step] = wargame.next(state); step; [step] = wargame.next(state)) {
    const { actor } = step;
    if (actor !== undefined) {
      const assessed = (await wargame.act({ ...step, actor }, state, context)).find(
        (event) => event.type === "assessed",
      );
      return assessed && !assessed.mute ? Object.values(assessed.leans) : null;
    }
    for (const event of wargame.rule(step, state, context.random))
      wargame.fold(state, { ...event, seq: ++seq, step: step.id });
  }
  return null;
}
