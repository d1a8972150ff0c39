import type { ActContext } from "../../../core/protocol.js";
import { type Candidate, choose } from "../../../mind/choose.js";
import { recordChecks } from "../../../mind/speak.js";
import { writtenMessages } from "../policies/free/moves.js";
import { allowed, type MemberSeat } from "../policies/guided/seat.js";
import type { Action } from "../scenario/schema.js";
import type { WargameEvent, WargameMove } from "./events.js";
import { describeDeed } from "./words.js";
import { holds } from "./world.js";
import { listPoints, sum } from "./worth.js";

/** A message about the action that matters most is worth 1 by this scale, and is sent more often than not. */
const WORTH_OF_SILENCE = 1;

/**
 * Warnings against what would hurt the team, and bids for what would help it. The words are a template of public
 * actions, so they can give nothing away.
 */
function listMessages(seat: MemberSeat): Candidate<WargameMove>[] {
  const { desk, reckoning, setting } = seat;
  const own = desk.papers.name;
  const threats = allowed(seat)
    .map(({ action }) => action)
    .filter(({ visibility, severity }) => visibility === "public" && severity > 0);
  const mayCome = ({ id, teams, once, when }: Action, to: string): boolean =>
    teams.includes(to) &&
    !(once && desk.seen.get(id)?.has(to)) &&
    holds(when, { ...reckoning.facts, suppose: ({ not }) => !not }, { team: to, target: own });
  const stakes = setting.teams.flatMap(({ name: to }) =>
    desk.theirs
      .filter((action) => to !== own && mayCome(action, to))
      .map((action) => {
        const points = sum(listPoints({ ...reckoning, judged: {} }, action, { team: to, target: own }));
        return { to, action: action.id, severity: action.severity, points };
      }),
  );
  const most = Math.max(0, ...stakes.map(({ points }) => Math.abs(points)));
  const messages = stakes.flatMap(({ to, action, severity, points }): Candidate<WargameMove>[] => {
    const deed = describeDeed(desk.theirs, action);
    const [inKind] = threats.toSorted((a, b) => Math.abs(a.severity - severity) - Math.abs(b.severity - severity));
    const answer = inKind && describeDeed(threats, inKind.id);
    const text =
      points < 0
        ? `If you ${deed}, ${answer ? `we are ready to ${answer}` : "you will lose our goodwill"}.`
        : `If you ${deed}, ${answer ? `we will have no need to ${answer}` : "you will have our goodwill"}.`;
    if (points === 0 || desk.chronicle.some((each) => each.text.endsWith(text))) return [];
    return [
      {
        move: { kind: "message", to, text, about: { action, side: points < 0 ? "against" : "for" } },
        reason: `It would ${points < 0 ? "set back" : "serve"} our objectives if they did.`,
        temper: points < 0 ? "attack" : "yield",
        // A bid for help is worth making even when the harm that they could do is larger.
        value: Math.sqrt(Math.abs(points) / most),
      },
    ];
  });
  const pass = { move: { kind: "pass" }, reason: "Nothing is worth saying to them.", temper: "steady" } as const;
  return [...messages, { ...pass, value: WORTH_OF_SILENCE }];
}

/** A leader's one back-channel message of the round, which only the two teams see. */
export async function signal(seat: MemberSeat, { voice, random }: ActContext): Promise<WargameEvent[]> {
  const { mind, desk, recalled, setting } = seat;
  const { name: team, members } = desk.papers;
  const actor = mind.actor.name;
  const passed = { type: "passed", audience: members, team, actor, turn: "message" } as const;
  const written = voice?.profile.latitude === "free" ? await writtenMessages(seat, voice) : null;
  const candidates = written?.candidates ?? (seat.mute ? [] : listMessages(seat));
  const checked = recordChecks(actor, written?.withheld ?? []);
  if (candidates.every(({ move }) => move.kind === "pass")) return [...checked, passed];

  const chose = choose(mind, candidates, { by: written ? "model" : "code", recalled }, random);
  if (chose.move.kind !== "message") return [...checked, chose, passed];
  const { kind: _kind, ...message } = chose.move;
  const audience = [...members, ...(setting.teams.find(({ name }) => name === message.to)?.members ?? [])];
  return [...checked, chose, { type: "messaged", audience, team, actor, ...message }];
}
