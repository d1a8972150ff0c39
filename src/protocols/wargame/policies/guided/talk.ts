import { sortByKey } from "../../../../core/groups.js";
import { isEnglish } from "../../../../core/language.js";
import type { ActContext } from "../../../../core/protocol.js";
import { type Candidate, choose } from "../../../../mind/choose.js";
import { type Script, speak } from "../../../../mind/speak.js";
import { writeBriefly } from "../../../../mind/writers.js";
import { argueMove } from "../../moves/argue.js";
import { skipTurn } from "../../moves/pass.js";
import type { ActionArgument, ActionClaim, WargameEvent } from "../../rules/events.js";
import { describeArgument, toVerbPhrase } from "../../rules/words.js";
import { getTalkDiscretion } from "../discretion.js";
import { listClaims, type MemberSeat, type RatedAction } from "../seat.js";
import { computePressure, findMainObjective, listAllowed } from "./standings.js";

/** What a move gains by bringing a concern that the team has not heard, and by answering a teammate. */
const FRESH = 0.35;
const ANSWERS = 0.3;

/** Speaking for what the actor favours, or against what it does not, with each point that it has left. */
function listArguments(seat: MemberSeat): Candidate<ActionArgument>[] {
  const { mind, teamState, teamRound } = seat;
  const one = teamRound.menu.ask === "one";
  const said = ({ action, value }: RatedAction): number => value + computePressure(seat, action.id);
  const favourite = listAllowed(seat).toSorted((a, b) => said(b) - said(a))[0];
  const claims = listClaims(mind.actor).filter(({ id }) => !mind.known.has(id));

  return sortByKey(seat.prospects, ({ action }) => action.id).flatMap((prospect) => {
    const action = prospect.action.id;
    const favours = one ? prospect === favourite : !prospect.forbidden && said(prospect) > 0.5;
    const side = favours ? "for" : "against";
    const last = teamRound.argued.findLast(({ move, actor }) => move.action === action && actor !== mind.actor.name);
    const answers = last !== undefined && last.move.side !== side;
    const objective = findMainObjective(seat, prospect, favours ? 1 : -1);
    const text = `It would ${favours ? "serve" : "set back"} our aim to ${toVerbPhrase(objective ?? "")}.`;
    const reckoned: ActionClaim[] = objective ? [{ id: `objective/${action}/${side}`, action, side, text }] : [];
    const own = claims.filter((claim) => claim.action === action && claim.side === side);
    const points = [...own, ...reckoned.filter(({ id }) => !mind.known.has(id))];
    const strength = one ? (favours ? 0.6 : 0.3) : Math.abs(said(prospect) - 0.5);

    return (points.length > 0 ? points : [undefined]).map((claim): Candidate<ActionArgument> => {
      const fresh = claim !== undefined && own.includes(claim) && !teamState.voiced.has(claim.id);
      const instead = one && !favours && favourite ? { prefers: favourite.action.id } : {};
      return {
        move: { kind: "argue", action, side, ...(claim ? { claim } : {}), ...instead },
        reason: answers
          ? `${last.actor} spoke ${last.move.side} it, and I disagree.`
          : `I am ${side} it${fresh ? ", and have a point that the team has not heard" : ""}.`,
        temper: favours ? "steady" : "attack",
        value: strength + (fresh ? FRESH : claim ? 0 : -FRESH) + (answers ? ANSWERS : favours ? 0 : -ANSWERS),
      };
    });
  });
}

function writeScript(seat: MemberSeat, move: ActionArgument): Script {
  const { setting, teamState, teamRound, mind } = seat;
  const words = describeArgument(teamState.actions, move);
  const standard = { earlier: teamRound.remarks.map(({ text }) => text), ...getTalkDiscretion(seat) };
  const { name, stance, style } = mind.actor;
  const english = isEnglish(setting.language);
  return {
    messages: [
      {
        role: "system",
        content: `You are ${name}, advising ${teamState.papers.name}. ${stance}${style ? `\nHow you talk: ${style}` : ""}`,
      },
      {
        role: "user",
        content: `Tell your colleagues this in your own way, and why: "${words}"\nYour spoken words only, at most 40.${english ? "" : ` Speak only ${setting.language}.`}`,
      },
    ],
    write: writeBriefly({ sentences: 3 }),
    language: setting.language,
    standard,
  };
}

/** Code lists the arguments and samples one, and the model puts it into words. */
export async function confer(seat: MemberSeat, context: ActContext): Promise<WargameEvent[]> {
  const { mind, teamState, recalled } = seat;
  const candidates = seat.mute ? [] : listArguments(seat);
  if (candidates.length === 0) return [skipTurn(seat, "talk")];
  const chose = choose(mind, candidates, { by: "code", recalled }, context.random);
  const { move } = chose;
  const script = (): Script => writeScript(seat, move);
  const speech = await speak(mind.actor.name, describeArgument(teamState.actions, move), context, script);
  return [chose, ...speech.events, ...argueMove.apply(move, seat, speech)];
}
