import { sum } from "../../../../core/groups.js";
import { splitSentences } from "../../../../mind/text.js";
import type { ObjectionResponse } from "../../rules/events.js";
import type { Synthesis, SynthesisInput, WritingTurn } from "../policy.js";
import { assistant, user, write, writeList } from "../prompt.js";
import { startsInFavour } from "./perspective.js";

/** After a no, each objection to the proposal is accepted, and the response says what going ahead would take. */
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

/** Code asks for one thing at a time: yes or no, the recommendation, a sentence for each objection, the reversal. */
export async function writeSynthesis(
  turn: WritingTurn,
  { perspectives, objections }: SynthesisInput,
): Promise<Synthesis> {
  const context = [turn.policy.writeBackground(turn)];
  const said = [
    writeList("What the advisers said", perspectives),
    writeList(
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
    writeList("The case in favour", perspectives.filter(startsInFavour)),
    "Decide, yes or no, and give the strongest reason.",
  );
  const extend = (prefill: string, ask = task): Promise<string> =>
    write(turn, {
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
    write(turn, {
      purpose,
      messages: [...decided, user(ask)],
      prefill,
      sentences: splitSentences(prefill).length,
      maxTokens: 60,
    });
  const responses: ObjectionResponse[] = [];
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
 * before and after hearing the room, since the assigned sides and two challenges would talk it out of any plan.
 */
async function askLean(turn: WritingTurn, said: readonly string[]): Promise<number | undefined> {
  const questions = [[], said].map((heard) => ({
    context: [turn.policy.writeBackground(turn)],
    text: user(...heard, `Is ${heard.length > 0 ? "what the question proposes" : "that"} a bad idea or a good idea?`)
      .content,
    lead: "That is a",
    choices: ["good", "bad"],
  }));
  const leans = (await turn.voice.weigh("verdict", questions)).flatMap((answer) => answer?.slice(0, 1) ?? []);
  return leans.length > 0 ? sum(leans) / leans.length : undefined;
}
