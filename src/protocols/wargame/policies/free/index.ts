import type { Profile } from "../../../../core/profile.js";
import type { ActContext, Voice } from "../../../../core/protocol.js";
import { freeAppraiser } from "../../../../mind/appraisers.js";
import { choose } from "../../../../mind/choose.js";
import { recordChecks, type Script, speak } from "../../../../mind/speak.js";
import { writeFreely } from "../../../../mind/writers.js";
import { argueMove } from "../../moves/argue.js";
import { describeFacts, narrateFacts } from "../../moves/bulletin.js";
import { addressSelf } from "../../moves/move.js";
import { skipTurn } from "../../moves/pass.js";
import { applyMove } from "../../moves/table.js";
import type { ActionArgument, WargameEvent } from "../../rules/events.js";
import { keepCompatible } from "../../rules/menu.js";
import { required, type Wargame } from "../../rules/state.js";
import { describeAction, describeArgument, shortenText } from "../../rules/words.js";
import { getTalkDiscretion } from "../discretion.js";
import type { WargamePolicy } from "../policy.js";
import { type MemberSeat, recordOrdersAsStandings, recordStandings } from "../seat.js";
import { askUmpireRuling } from "../umpire.js";
import { askArguments, askMessages, askPlans } from "./moves.js";
import { countPromptTokens, writePrompt } from "./prompt.js";

/** The model writes the moves that it might make, with their probabilities, and code samples one. */
export const freePolicy: WargamePolicy = {
  asksLeans: false,
  appraiser: freeAppraiser,
  assess,
  message,
  talk,
  ballot,
  rule: askUmpireRuling,
  narrate,
  countPromptTokens,
};

function getVoice({ voice }: ActContext): Voice {
  return required(voice, "model");
}

/** The model is asked for a first view only if its team will confer. */
async function assess(seat: MemberSeat, context: ActContext): Promise<WargameEvent[]> {
  const plans = seat.teamRound.asked.floor.length > 0 ? (await askPlans(seat, getVoice(context))).candidates : [];
  const likeliest = plans.toSorted((a, b) => (b.prior ?? 0) - (a.prior ?? 0))[0]?.move;
  return [likeliest?.kind === "order" ? recordOrdersAsStandings(seat, likeliest.orders) : recordStandings(seat, {})];
}

async function message(seat: MemberSeat, context: ActContext): Promise<WargameEvent[]> {
  const { mind, recalled } = seat;
  const { candidates, withheld } = await askMessages(seat, getVoice(context));
  const checked = recordChecks(mind.actor.name, withheld);
  if (candidates.every(({ move }) => move.kind === "pass")) return [...checked, skipTurn(seat, "message")];
  const chose = choose(mind, candidates, { by: "model", recalled }, context.random);
  return [...checked, chose, ...applyMove(chose.move, seat)];
}

function writeScript(seat: MemberSeat, move: ActionArgument, profile: Profile): Script {
  const { setting, teamState, teamRound } = seat;
  const words = describeArgument(teamState.actions, move);
  const standard = { about: "", earlier: teamRound.remarks.map(({ text }) => text), ...getTalkDiscretion(seat) };
  const task =
    `You have the floor. Your move, in plain words: ${words} Make that move in your own manner, in up to 100 words. ` +
    `Use particulars. Do not thank, praise or repeat anyone. Reply with your spoken words only, in ${setting.language}.`;
  const side = (speech: string) => ({
    context: [{ role: "system", content: "Read one speech from a meeting. Answer yes or no." } as const],
    text: `Speech: ${speech}\nIs the speaker ${move.side} the plan to ${describeAction(teamState.actions, move.action)}?`,
    choices: ["yes", "no"],
  });
  return { messages: writePrompt(seat, profile, task, { secrets: false }), write: writeFreely, standard, side };
}

async function talk(seat: MemberSeat, context: ActContext): Promise<WargameEvent[]> {
  const { mind, teamState, recalled } = seat;
  const { candidates, refused, withheld } = await askArguments(seat, getVoice(context));
  if (candidates.length === 0) return [skipTurn(seat, "talk")];
  const chose = choose(mind, candidates, { by: "model", recalled, refused }, context.random);
  const { move } = chose;
  const script = ({ profile }: Voice): Script => writeScript(seat, move, profile);
  const speech = await speak(mind.actor.name, describeArgument(teamState.actions, move), context, script, withheld);
  return [chose, ...speech.events, ...argueMove.apply(move, seat, speech)];
}

/** A model that gives no orders has refused: code does not choose in its place. */
async function ballot(seat: MemberSeat, context: ActContext): Promise<WargameEvent[]> {
  const { mind, teamRound, recalled } = seat;
  if (teamRound.menu.actions.length === 0)
    return [recordStandings(seat, {}), ...applyMove({ kind: "order", orders: [] }, seat)];
  const { candidates, refused, withheld, declined } = await askPlans(seat, getVoice(context));
  if (declined) return [{ type: "refused", ...addressSelf(seat), how: "declined", text: declined }];
  const checked = recordChecks(mind.actor.name, withheld);
  if (seat.mute || candidates.length === 0) {
    const how = refused.length + withheld.length > 0 ? "forbidden" : "unusable";
    return [...checked, { type: "refused", ...addressSelf(seat), how }];
  }
  const chose = choose(mind, candidates, { by: "model", recalled, refused }, context.random);
  const orders = keepCompatible(teamRound.menu, chose.move.kind === "order" ? chose.move.orders : []);
  return [...checked, chose, recordOrdersAsStandings(seat, orders), ...applyMove({ kind: "order", orders }, seat)];
}

const FIGURE = /\p{N}+/gu;

/** The model words the bulletin. If it adds a figure of its own, the bare facts stand instead. */
async function narrate(view: Wargame, context: ActContext): Promise<WargameEvent[]> {
  const { umpire, situation, language } = required(view.setting, "setting");
  const facts = describeFacts(view);
  const silent = context.silent || view.bulletin.length === 0;
  const known = `${shortenText(situation, facts, getVoice(context).profile.window / 4)}\n${facts}`;
  const task = `Write a news bulletin of the orders above in up to 80 words of ${language}. Add no event, figure or quotation.`;
  const { text, wording, events } = await speak(umpire, facts, { ...context, silent }, () => ({
    messages: [
      { role: "system", content: "You narrate a fictional seminar wargame." },
      { role: "user", content: `${known}\n\n${task}` },
    ],
    write: writeFreely,
    standard: { about: "", earlier: [], unsayable: [], sayable: known },
  }));
  const figures = new Set(known.match(FIGURE));
  const invents = text.match(FIGURE)?.some((figure) => !figures.has(figure));
  return [...events, invents ? narrateFacts(view, "template") : { type: "narrated", text, wording }];
}
