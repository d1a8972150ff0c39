import type { Cue } from "../../../../core/person.js";
import { createViews } from "../../../../core/view.js";
import { playInMemory } from "../../../../engine/play.fixture.js";
import type { Package } from "../../moves/move.js";
import { findTerm } from "../../moves/read.js";
import { conference } from "../../protocol.js";
import type { ConferenceEvent } from "../../rules/events.js";
import { newRound } from "../../rules/room.js";
import type { Phase } from "../../rules/state.js";
import type { ConferenceScenario } from "../../schema.js";
import { findCue } from "./cue.js";

/** How the talks stand as a person is asked to act. Without a topic, they are about whole packages. */
export interface Moment {
  readonly actor: string;
  readonly phase?: Phase;
  readonly topic?: string;
  readonly draft?: Package;
  /** Where the person stands, if not where their card does. */
  readonly said?: Package;
  /** Who spoke last. */
  readonly last?: string;
  /** What that speaker will back, and what it asks the person to, each as topic:option. */
  readonly trade?: readonly [string, string];
}

/** The cue of a meeting that has just opened, and is then set to a moment. */
export async function buildCue(scenario: ConferenceScenario, moment: Moment): Promise<Cue<ConferenceEvent>> {
  const { actor, phase = "turn", topic = null, draft = null, said, last, trade = [] } = moment;
  const { log } = await playInMemory(conference, scenario, { people: [actor] });
  const opened = log.slice(0, log.findIndex(({ type }) => type === "declared") + 1);
  const view = createViews(conference, opened)(actor);
  const { room } = view;
  const [give, get] = trade.map((name) => findTerm(room, name));
  room.round = newRound({ topic, round: 1, turns: 4, vote: false }, 4);
  room.draft = draft;
  room.drafting = topic === null;
  room.said.set(actor, { ...room.said.get(actor), ...said });
  if (last) room.remarks = [{ actor: last, text: "That is where I stand.", move: { kind: "comment" } }];
  if (last && give && get) room.trades = [{ actor: last, target: actor, give, get }];
  const cue = findCue(phase, actor, view);
  if (!cue) throw new RangeError(`A person is asked nothing in the phase "${phase}".`);
  return cue;
}
