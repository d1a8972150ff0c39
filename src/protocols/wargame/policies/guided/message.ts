import { sortByKey } from "../../../../core/groups.js";
import type { ActContext } from "../../../../core/protocol.js";
import { type Candidate, choose } from "../../../../mind/choose.js";
import { skipTurn } from "../../moves/pass.js";
import { applyMove } from "../../moves/table.js";
import type { WargameEvent, WargameMove } from "../../rules/events.js";
import { describeAction } from "../../rules/words.js";
import { isMet } from "../../rules/world.js";
import { listPoints, sumRounded } from "../../rules/worth.js";
import type { Action } from "../../scenario/schema.js";
import type { MemberSeat } from "../seat.js";
import { listAllowed } from "./standings.js";

/** Staying silent is worth as much as a message about the action that matters most. */
const WORTH_OF_SILENCE = 1;

/**
 * Warnings against what would hurt the team, and requests for what would help it. The words are a template of public
 * actions, so they can give nothing away.
 */
function listMessages(seat: MemberSeat): Candidate<WargameMove>[] {
  const { teamState, valuation, setting } = seat;
  const own = teamState.papers.name;
  const threats = listAllowed(seat)
    .map(({ action }) => action)
    .filter(({ visibility, severity }) => visibility === "public" && severity > 0);
  const mayCome = ({ id, teams, once, when }: Action, to: string): boolean =>
    teams.includes(to) &&
    !(once && teamState.seen.get(id)?.has(to)) &&
    isMet(when, { ...valuation.facts, suppose: ({ not }) => !not }, { team: to, target: own });
  const stakes = sortByKey(setting.teams, ({ name }) => name).flatMap(({ name: to }) =>
    sortByKey(teamState.theirs, ({ id }) => id)
      .filter((action) => to !== own && mayCome(action, to))
      .map((action) => {
        const points = sumRounded(listPoints({ ...valuation, judged: {} }, action, { team: to, target: own }));
        return { to, action: action.id, severity: action.severity, points };
      }),
  );
  const most = Math.max(0, ...stakes.map(({ points }) => Math.abs(points)));
  const messages = stakes.flatMap(({ to, action, severity, points }): Candidate<WargameMove>[] => {
    const deed = describeAction(teamState.theirs, action);
    const [inKind] = threats.toSorted((a, b) => Math.abs(a.severity - severity) - Math.abs(b.severity - severity));
    const answer = inKind && describeAction(threats, inKind.id);
    const text =
      points < 0
        ? `If you ${deed}, ${answer ? `we are ready to ${answer}` : "you will lose our goodwill"}.`
        : `If you ${deed}, ${answer ? `we will have no need to ${answer}` : "you will have our goodwill"}.`;
    if (points === 0 || teamState.chronicle.some((each) => each.text.endsWith(text))) return [];
    return [
      {
        move: { kind: "message", to, text, about: { action, side: points < 0 ? "against" : "for" } },
        reason: `It would ${points < 0 ? "set back" : "serve"} our objectives if they did.`,
        temper: points < 0 ? "attack" : "yield",
        // The square root keeps a request for help in the running beside a larger threat.
        value: Math.sqrt(Math.abs(points) / most),
      },
    ];
  });
  const pass = { move: { kind: "pass" }, reason: "Nothing is worth saying to them.", temper: "steady" } as const;
  return [...messages, { ...pass, value: WORTH_OF_SILENCE }];
}

export async function sendMessage(seat: MemberSeat, { random }: ActContext): Promise<WargameEvent[]> {
  const candidates = seat.mute ? [] : listMessages(seat);
  if (candidates.every(({ move }) => move.kind === "pass")) return [skipTurn(seat, "message")];
  const chose = choose(seat.mind, candidates, { by: "code", recalled: seat.recalled }, random);
  return [chose, ...applyMove(chose.move, seat)];
}
