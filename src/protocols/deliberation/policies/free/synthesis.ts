import { z } from "zod";
import type { Message } from "../../../../core/model.js";
import type { Objection, ObjectionResponse } from "../../rules/events.js";
import type { Synthesis, SynthesisInput, WritingTurn } from "../policy.js";
import { assistant, user, write, writeList } from "../prompt.js";
import { keepLegible } from "./checks.js";

const responsesSchema = z.object({
  responses: z.array(
    z.object({ objection: z.number(), stance: z.enum(["answered", "accepted", "open"]), sentence: z.string() }),
  ),
  reversal: z.string(),
});

export function describeObjection({ text, quotation, fix }: Objection): string {
  return `${text}${quotation ? ` The document says: “${quotation.text}”` : ""}${fix ? ` Proposed fix: ${fix}` : ""}`;
}

export async function writeSynthesis(
  turn: WritingTurn,
  { perspectives, objections }: SynthesisInput,
): Promise<Synthesis> {
  const { voice } = turn;
  const messages: Message[] = [
    turn.policy.writeBackground(turn),
    user(
      writeList("What the advisers said", perspectives),
      objections.length > 0
        ? `Objections:\n${objections.map(({ number, text }) => `${number}. ${text}`).join("\n")}`
        : "",
      "Write the recommendation. Give your answer to the question in the first sentence. Keep the strongest points, whoever made them, and change the plan where an objection is right. Judge by reasons, not by how many said a thing, and do not split the difference. At most 150 words.",
    ),
  ];
  const recommendation = await write(turn, { purpose: "recommendation", live: true, messages, maxTokens: 500 });
  if (recommendation === "") return { recommendation, responses: [], reversal: "" };

  const task = user(
    'Reply as JSON. In "responses", take each numbered objection, if there are any: its number as "objection", a "stance" and one "sentence" that speaks to that very objection. The stance is "answered" if the sentence gives a remedy or the reason why the objection fails, "accepted" if it concedes that the objection stands, and "open" if you have no answer.',
    'In "reversal", name in one sentence the fact that someone could check and that would reverse your recommendation.',
  );
  const maxTokens = Math.min(200 + 100 * objections.length, Math.floor(voice.profile.window / 5));
  const asking = {
    purpose: "responses",
    messages: [...messages, assistant(recommendation), task],
    maxTokens,
    temperature: 0.3,
  };
  const reply = await voice.sayObject(asking, responsesSchema);
  const responses = objections.flatMap(({ number }): ObjectionResponse[] => {
    const given = reply?.responses.find(({ objection }) => objection === number);
    if (!given || given.stance === "open" || !keepLegible(given.sentence)) return [];
    return [{ objection: number, stance: given.stance, sentence: given.sentence.trim() }];
  });
  return { recommendation, responses, reversal: keepLegible(reply?.reversal ?? "") };
}
