import { z } from "zod";
import { sum } from "../../../core/groups.js";
import type { Message } from "../../../core/model.js";
import { splitSentences } from "../../../mind/text.js";
import { type DeliberationEvent, noted, type Objection, type Response, type Synthesised } from "../rules/events.js";
import { listObjections } from "../rules/state.js";
import { CLERK, SYNTHESISER } from "../scenario/schema.js";
import { background, listed, within } from "./background.js";
import { startsInFavour } from "./perspective.js";
import { assistant, isGuided, legible, user, type WritingTurn, write } from "./write.js";

type Synthesis = Pick<Synthesised, "recommendation" | "responses" | "reversal" | "lean">;

/** What the synthesiser has read: `opening` holds the perspectives, and each objection's text fits its window. */
interface HeardObjection {
  readonly opening: string;
  readonly perspectives: readonly string[];
  readonly objections: readonly Objection[];
}

/** After a no, an objection to the proposal stands, and what is left to say is what it would take. */
const STEMS = {
  yes: {
    reason: "Yes, mainly because",
    action: "But before we commit, we must",
    response: "To prevent that, we will",
    reversal: "We should drop this plan if we find that",
  },
  no: {
    reason: "No, mainly because",
    action: "Instead, we should",
    response: "That stands. Before going ahead, we would have to",
    reversal: "We should go ahead after all if",
  },
};

const responsesSchema = z.object({
  responses: z.array(
    z.object({ objection: z.number(), stance: z.enum(["answered", "accepted", "open"]), sentence: z.string() }),
  ),
  reversal: z.string(),
});

export async function synthesise(turn: WritingTurn): Promise<DeliberationEvent[]> {
  const { view, voice } = turn;
  const all = listObjections(view);
  const perspectives = within(turn, 1 / 5, view.gathered?.perspectives ?? []);
  const texts = within(
    turn,
    1 / 6,
    all.map((objection) => (isGuided(voice) ? objection.text : inFull(objection))),
  );
  const heard = {
    opening: listed("What the advisers said", perspectives.texts),
    perspectives: perspectives.texts,
    objections: all.map(({ number }, index) => ({ number, text: texts.texts[index] ?? "" })),
  };
  const synthesis = await (isGuided(voice) ? guided : free)(turn, heard);
  return [
    { type: "synthesised", audience: [SYNTHESISER, CLERK], ...synthesis },
    ...perspectives.notes,
    ...texts.notes,
    ...noted(synthesis.recommendation === "", "The synthesis gave no usable recommendation."),
  ];
}

function inFull({ text, quotation, fix }: Objection): string {
  return `${text}${quotation ? ` The document says: “${quotation.text}”` : ""}${fix ? ` Proposed fix: ${fix}` : ""}`;
}

/** Code asks for one thing at a time: yes or no, the recommendation, a sentence for each objection, the reversal. */
async function guided(turn: WritingTurn, { opening, perspectives, objections }: HeardObjection): Promise<Synthesis> {
  const { voice } = turn;
  const context = [background(turn)];
  const said = [
    opening,
    listed(
      "Objections",
      objections.map(({ text }) => text),
    ),
  ];
  const task = user(...said, "Weigh all this and decide, yes or no. Give the strongest reason, then what to do next.");
  const lean = await askLean(turn, said);
  const no = lean !== undefined && lean <= 0.5;
  const stems = no ? STEMS.no : STEMS.yes;
  // With the objections before it, a small model says yes and gives one of them as its reason.
  const inFavour = user(
    listed("The case in favour", perspectives.filter(startsInFavour)),
    "Decide, yes or no, and give the strongest reason.",
  );
  const extend = (prefill: string, ask = task): Promise<string> =>
    write(voice, {
      purpose: "recommendation",
      live: true,
      messages: [...context, ask],
      prefill,
      sentences: splitSentences(prefill).length,
      maxTokens: 60,
    });
  const reason = await (lean === undefined ? extend("We should") : extend(stems.reason, no ? task : inFavour));
  if (reason === "") return { recommendation: "", responses: [], reversal: "" };
  const longer = lean === undefined ? "" : await extend(`${reason} ${stems.action}`);
  const recommendation = longer.startsWith(reason) ? longer : reason;

  const decided = [...context, task, assistant(recommendation)];
  const follow = (purpose: string, ask: string, prefill: string): Promise<string> =>
    write(voice, {
      purpose,
      messages: [...decided, user(ask)],
      prefill,
      sentences: splitSentences(prefill).length,
      maxTokens: 60,
    });
  const responses: Response[] = [];
  for (const { number, text } of objections) {
    const sentence = await follow(
      "response",
      `Objection: ${text}\nWhat exactly will we do about that? One short sentence.`,
      stems.response,
    );
    if (sentence) responses.push({ objection: number, stance: no ? "accepted" : "answered", sentence });
  }
  const reversal = await follow(
    "reversal",
    "What new fact would show that your decision is wrong? One short sentence.",
    stems.reversal,
  );
  return { recommendation, responses, reversal, ...(lean === undefined ? {} : { lean }) };
}

/**
 * A small model answers "yes or no?" with yes, whatever the plan, but can tell a good idea from a bad one. It is asked
 * before and after hearing the room, since dealt sides and two challenges would talk it out of anything.
 */
async function askLean(turn: WritingTurn, said: readonly string[]): Promise<number | undefined> {
  const questions = [[], said].map((heard) => ({
    context: [background(turn)],
    text: user(...heard, `Is ${heard.length > 0 ? "what the question proposes" : "that"} a bad idea or a good idea?`)
      .content,
    lead: "That is a",
    choices: ["good", "bad"],
  }));
  const leans = (await turn.voice.weigh("verdict", questions)).flatMap((answer) => answer?.slice(0, 1) ?? []);
  return leans.length > 0 ? sum(leans) / leans.length : undefined;
}

async function free(turn: WritingTurn, { opening, objections }: HeardObjection): Promise<Synthesis> {
  const { voice } = turn;
  const messages: Message[] = [
    background(turn),
    user(
      opening,
      objections.length > 0
        ? `Objections:\n${objections.map(({ number, text }) => `${number}. ${text}`).join("\n")}`
        : "",
      "Write the recommendation. Give your answer to the question in the first sentence. Keep the strongest points, whoever made them, and change the plan where an objection is right. Judge by reasons, not by how many said a thing, and do not split the difference. At most 150 words.",
    ),
  ];
  const recommendation = await write(voice, { purpose: "recommendation", live: true, messages, maxTokens: 500 });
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
  const responses = objections.flatMap(({ number }): Response[] => {
    const given = reply?.responses.find(({ objection }) => objection === number);
    if (!given || given.stance === "open" || !legible(given.sentence)) return [];
    return [{ objection: number, stance: given.stance, sentence: given.sentence.trim() }];
  });
  return { recommendation, responses, reversal: legible(reply?.reversal ?? "") };
}
