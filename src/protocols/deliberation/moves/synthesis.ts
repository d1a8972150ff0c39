import { z } from "zod";
import { sum } from "../../../core/groups.js";
import type { Message } from "../../../core/model.js";
import { keepLegible } from "../policies/checks.js";
import type { WritingTurn } from "../policies/policy.js";
import { boundList } from "../policies/portions.js";
import {
  allowTokens,
  askForLanguage,
  assistant,
  describeProposal,
  fitTexts,
  user,
  write,
  writeBackground,
  writeList,
} from "../policies/prompt.js";
import { type DeliberationEvent, listQuotations, noteIf, type Objection, type Synthesised } from "../rules/events.js";
import { listObjections } from "../rules/state.js";
import { CLERK, SYNTHESISER } from "../scenario.js";

const responseSchema = z.object({
  objection: z.number(),
  sentence: z.string(),
  stance: z.enum(["answered", "accepted", "open"]),
});

/** The synthesiser recommends, answers each objection, and says what would reverse the recommendation. */
export async function synthesise(turn: WritingTurn): Promise<DeliberationEvent[]> {
  const { view, policy } = turn;
  const objections = listObjections(view);
  const perspectives = fitTexts(turn, 1 / 5, view.gathered?.perspectives ?? []);
  const raised = fitTexts(turn, 1 / 6, objections.map(policy.showsObjections ? describeObjection : ({ text }) => text));
  const said = [
    writeList("What the advisers said", perspectives.texts),
    objections.length > 0 ? `Objections:\n${raised.texts.map((text, at) => `${at + 1}. ${text}`).join("\n")}` : "",
  ];
  const lean = policy.weighsDecision ? await weighDecision(turn, said) : undefined;
  const decided =
    lean === undefined ? "" : `${describeProposal(turn)} You have decided ${lean > 0.5 ? "for" : "against"} it.`;
  const task = `Write the recommendation. Give your answer to the question in the first sentence. Keep the strongest points, whoever made them, and change the plan where an objection is right. Judge by reasons, not by how many said a thing, and do not split the difference. At most ${policy.words.recommendation} words. ${askForLanguage(turn)}`;
  const messages = [writeBackground(turn), user(...said, decided, task)];
  const maxTokens = allowTokens(policy.words.recommendation);
  const recommendation = await write(turn, { purpose: "recommendation", live: true, messages, maxTokens });
  const rest = recommendation
    ? await respond(turn, [...messages, assistant(recommendation)], objections)
    : { responses: [], reversal: "" };
  return [
    {
      type: "synthesised",
      audience: [SYNTHESISER, CLERK],
      recommendation,
      ...rest,
      ...(lean !== undefined && { lean }),
    },
    ...perspectives.notes,
    ...raised.notes,
    ...noteIf(recommendation === "", "The synthesis gave no usable recommendation."),
  ];
}

function describeObjection(objection: Objection): string {
  const quoted = listQuotations(objection).map(({ text }) => ` The document says: “${text}”`);
  return `${objection.text}${quoted.join("")}${objection.fix ? ` Proposed fix: ${objection.fix}` : ""}`;
}

/** The probability of a yes. It is asked before and after hearing the room, whose objections would sink any plan. */
async function weighDecision(turn: WritingTurn, said: readonly string[]): Promise<number | undefined> {
  const questions = [[], said].map((heard) => ({
    context: [writeBackground(turn)],
    text: user(...heard, `${describeProposal(turn)} Is that a bad idea or a good idea?`).content,
    lead: "That is a",
    choices: ["good", "bad"],
  }));
  const leans = (await turn.voice.weigh("verdict", questions)).flatMap((answer) => answer?.slice(0, 1) ?? []);
  return leans.length > 0 ? sum(leans) / leans.length : undefined;
}

async function respond(
  turn: WritingTurn,
  decided: readonly Message[],
  objections: readonly Objection[],
): Promise<Pick<Synthesised, "responses" | "reversal">> {
  const task = user(
    'Reply as JSON. In "responses", take each numbered objection, if there are any: its number as "objection", one short "sentence" that says what you will do about it, and a "stance". The stance is "answered" if the sentence gives a remedy or the reason why the objection fails, "accepted" if it concedes that the objection stands, and "open" if you have no answer or can only promise to look into it.',
    `In "reversal", name in one sentence the fact that someone could check and that would reverse your recommendation. ${askForLanguage(turn)}`,
  );
  const maxTokens = Math.min(200 + 100 * objections.length, Math.floor(turn.voice.profile.window / 5));
  const reply = await turn.voice.sayObject(
    { purpose: "responses", messages: [...decided, task], maxTokens, temperature: 0.3 },
    z.object({ responses: boundList(turn, z.array(responseSchema), objections.length), reversal: z.string() }),
  );
  const responses = objections.flatMap(({ number }) => {
    const given = reply?.responses.find(({ objection }) => objection === number);
    const sentence = keepLegible(given?.sentence ?? "");
    return given && sentence ? [{ objection: number, stance: given.stance, sentence }] : [];
  });
  return { responses, reversal: keepLegible(reply?.reversal ?? "") };
}
