import type { Cue, Reading } from "../../../../core/person.js";
import { choseByHand, findNames, isPass } from "../../../../mind/person.js";
import { argueMove, buildArgument } from "../../moves/argue.js";
import { commentMove } from "../../moves/comment.js";
import { listRivals } from "../../moves/move.js";
import { skipTurn } from "../../moves/pass.js";
import { applyMove } from "../../moves/table.js";
import type { ActionArgument, WargameEvent } from "../../rules/events.js";
import { describeAction, describeArgument } from "../../rules/words.js";
import type { ActionSide } from "../../scenario/schema.js";
import { describeCard, describeOffer, describeReadings, describeRound } from "../prompt-sections.js";
import type { MemberSeat } from "../seat.js";
import { readOrders } from "./orders.js";
import { listNamedSides, readSides, readStatedSide } from "./read.js";

type MemberPrompt = Omit<Cue<WargameEvent>, "background" | "menu" | "brief">;

const CHRONICLE_SHOWN = 8;

export function buildMemberCue(phase: "message" | "talk" | "ballot", seat: MemberSeat): Cue<WargameEvent> {
  const { read, ...asking } = { message: askMessage, talk: askArgument, ballot: askOrders }[phase](seat);
  return {
    ...asking,
    background: describeRoom(seat),
    menu: seat.prospects.map((prospect) => describeOffer(seat, prospect)),
    brief: describeCard(seat, Number.POSITIVE_INFINITY).split("\n"),
    async read(typed, voice) {
      const readings = await read(typed, voice);
      if (typeof readings === "string") return readings;
      return readings.map((reading) => ({ ...reading, events: [...seat.events, ...reading.events] }));
    },
  };
}

function describeRoom(seat: MemberSeat): string[] {
  const { round, teamState, teamRound } = seat;
  return [
    ...teamState.chronicle.slice(-CHRONICLE_SHOWN).map((each) => `Round ${each.round}. ${each.text}`),
    describeRound(seat, round.text ?? ""),
    ...describeReadings(seat).map((reading) => `- ${reading}`),
    ...teamRound.remarks.map(({ actor, text }) => `${actor}: ${text}`),
  ];
}

function readPass(seat: MemberSeat, turn: "talk" | "message"): Reading<WargameEvent>[] {
  return [{ words: turn === "talk" ? "You say nothing." : "You send no message.", events: [skipTurn(seat, turn)] }];
}

function askMessage(seat: MemberSeat): MemberPrompt {
  const { mind, teamState } = seat;
  const rivals = listRivals(seat);
  return {
    question: "Send a back-channel message to another team, or pass.",
    help: [`Write the message${rivals.length > 1 ? ", and name the team that it is for" : ""}. It binds nobody.`],
    async read(text, voice) {
      if (isPass(text)) return readPass(seat, "message");
      const named = findNames(text, rivals);
      const recipients = named.length > 0 ? named : rivals;
      const sides = voice ? await readSides(text, teamState.theirs, voice) : listNamedSides(text, teamState.theirs);
      const guessed = recipients.length > 1 || (!voice && sides.length > 0);
      return [...sides, undefined].flatMap((about) =>
        recipients.map((to): Reading<WargameEvent> => {
          const move = { kind: "message", to, text, ...(about && { about }) } as const;
          const aim =
            about &&
            `, urging them ${about.side === "for" ? "" : "not "}to ${describeAction(teamState.theirs, about.action)}`;
          return {
            guessed,
            words: `You write to ${to}${aim ?? ""}.`,
            events: [choseByHand(mind.actor, move), ...applyMove(move, seat)],
          };
        }),
      );
    },
  };
}

/** Says a person's words to their team, as the arguments that are open to them, or else as a comment. */
function speak(seat: MemberSeat, text: string, sides: readonly ActionSide[]): Reading<WargameEvent> {
  const { mind, teamState } = seat;
  const speech = { text, wording: "person" } as const;
  const argued = sides.map((side, place) => buildArgument(seat, side, text, place));
  const [move, ...also] = argued;
  if (!move) {
    const comment = { kind: "comment" } as const;
    const events = [choseByHand(mind.actor, comment), ...commentMove.apply(comment, seat, speech)];
    return { words: "You say this, and take no side.", events };
  }
  const describe = (each: ActionArgument): string => describeArgument(teamState.actions, { ...each, claim: undefined });
  const spoken = argueMove.apply(move, seat, speech).map((event) => (also.length > 0 ? { ...event, also } : event));
  return { words: `“${argued.map(describe).join(" ")}”`, events: [choseByHand(mind.actor, move), ...spoken] };
}

function askArgument(seat: MemberSeat): MemberPrompt {
  const { actions } = seat.teamRound.menu;
  const isOpen = (side: ActionSide): boolean => argueMove.isLegal({ kind: "argue", ...side }, seat);
  return {
    question: "Your team is conferring, and you have the floor.",
    help: [
      `Say what your team should do or avoid, and why, as in "against ${actions[0]?.id}: it is too soon". Or pass.`,
    ],
    async read(text, voice) {
      if (isPass(text)) return readPass(seat, "talk");
      const comment = speak(seat, text, []);
      const stated = readStatedSide(text, actions);
      if (!stated && !voice) {
        const choices = listNamedSides(text, actions).filter(isOpen);
        const readings = [comment, ...choices.map((side) => speak(seat, text, [side]))];
        return readings.map((reading) => ({ ...reading, guessed: choices.length > 0 }));
      }
      const sides = stated ? [stated] : await readSides(text, actions, voice);
      const barred = sides.find((side) => !isOpen(side));
      if (barred) return `To ${describeAction(actions, barred.action)} crosses one of your red lines.`;
      return stated || sides.length === 0 ? [speak(seat, text, sides)] : [speak(seat, text, sides), comment];
    },
  };
}

function askOrders(seat: MemberSeat): MemberPrompt {
  const one = seat.teamRound.menu.ask === "one";
  return {
    question: one ? "Give your sealed order." : "Give your sealed orders, with semicolons between them, or say none.",
    help: [
      "Name an action by its id or its words, and then its target if it needs one.",
      ...(seat.setting.closed ? [] : ["For an order that is not listed, write a sentence."]),
    ],
    read: (typed, voice) => readOrders(typed, seat, voice),
  };
}
