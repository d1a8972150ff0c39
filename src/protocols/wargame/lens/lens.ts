import type { EngineEvent } from "../../../core/event.js";
import type { Lens, Probe, Standing } from "../../../core/lens.js";
import type { ActContext } from "../../../core/protocol.js";
import { playMember } from "../policies/index.js";
import { findTeamState } from "../policies/seat.js";
import type { OrdersAsked, WargameEvent } from "../rules/events.js";
import { fold } from "../rules/fold.js";
import { buildChoices, buildMenu, buildTerm, NO } from "../rules/menu.js";
import { required, type TeamState, type Wargame } from "../rules/state.js";
import { listTargets, type WargameScenario } from "../scenario/schema.js";
import { buildCast, buildTwins } from "./cast.js";
import { announce, canAct, revise, without } from "./change.js";
import { observe } from "./observe.js";

/** Higher than any real event's number, so that a probe's remarks are the newest memories and overwrite none. */
const FIRST_SEQ = 2 ** 40;

/** Each of a team's rounds, as it would be put now if every action in it were open. */
function listRounds({ papers, plan, actions, teamRound }: TeamState, { setting }: Wargame): OrdersAsked[] {
  const { name: team, members: audience } = papers;
  return plan.map(({ ask, most, actions: listed }, at) => {
    const offers = actions
      .filter(({ id }) => listed?.includes(id) ?? true)
      .map((action) => ({ action: action.id, targets: listTargets(action, team, setting?.teams ?? []) }));
    const readings = teamRound?.asked.readings ?? {};
    return { type: "asked", audience, team, round: at + 1, ask, most, offers, readings, floor: [] };
  });
}

/** In a copy of the view, puts the topic's round to the team, lets the actor hear the remarks, and takes its ballot. */
async function probe({ actor, topic, remarks }: Probe, view: Wargame, context: ActContext): Promise<Standing> {
  const fork = structuredClone(view);
  let seq = FIRST_SEQ;
  const happen = (event: WargameEvent): void => fold(fork, { ...event, seq: seq++, step: "probe" });
  const teamState = required(findTeamState(fork, actor), "team");
  const findOffer = (asked: OrdersAsked) => asked.offers.find(({ action }) => buildTerm(asked, action).topic === topic);
  const asked = [...(teamState.teamRound ? [teamState.teamRound.asked] : []), ...listRounds(teamState, fork)].find(
    findOffer,
  );
  if (!asked) return { said: null, held: null };
  if (asked !== teamState.teamRound?.asked) {
    happen({ type: "round", audience: "all", round: asked.round });
    happen(asked);
  }
  const { team, audience } = asked;
  for (const { speaker, option, text } of remarks) {
    const any = asked.ask === "any";
    const action = any ? (findOffer(asked)?.action ?? "") : option;
    const about = { action, side: any && option === NO ? "against" : "for" } as const;
    const move = { kind: "argue", ...about, claim: { ...about, text, id: `remark/${option}/${text}` } } as const;
    if (speaker === null)
      happen({ type: "injected", audience, id: `remark/${option}/${text}`, to: [team], text, about });
    else happen({ type: "spoke", audience, team, actor: speaker, move, text, wording: "plain" });
  }

  const events = await playMember("ballot", actor, fork, context, true);
  const standing = events.find((event) => event.type === "stood")?.standings[topic];
  if (!standing) return { said: null, held: null };
  const menu = buildMenu(asked, teamState.actions);
  const backing: Record<string, number> = {};
  const choices = events.filter((event) => event.type === "chose");
  for (const { move, probability } of choices.flatMap((chose) => [chose, ...chose.alternatives])) {
    const option = move.kind === "order" ? buildChoices(menu, move.orders)[topic] : undefined;
    if (option !== undefined && (menu.ask === "one" || option !== NO))
      backing[option] = (backing[option] ?? 0) + probability;
  }
  if (menu.ask === "any") backing[NO] = Object.values(backing).reduce((left, each) => left - each, 1);
  return { leanings: backing, ...standing, backing };
}

export const wargameLens = {
  cast: buildCast,
  observe,
  probe,
  twins: buildTwins,
  without,
  announce,
  canAct,
  revise,
} satisfies Lens<WargameScenario, Wargame, WargameEvent | EngineEvent<WargameScenario>>;
