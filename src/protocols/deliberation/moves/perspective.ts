import type { Message } from "../../../core/model.js";
import { engaged } from "../../../mind/engagement.js";
import { type DeliberationEvent, noted, type Start } from "../rules/events.js";
import { OBJECTIONS_A_ROLE } from "../rules/rulings.js";
import { background, listed, within } from "./background.js";
import { isGuided, user, type WritingTurn, write } from "./write.js";

const GUIDED: Record<Start, { readonly task: string; readonly stem: string }> = {
  for: { task: "Argue for it: what would we gain?", stem: "Yes, because" },
  against: { task: "Argue against it: what would go wrong?", stem: "No, because" },
  alternative: { task: "Propose a different way to reach the same goal.", stem: "A better option is to" },
  conditional: { task: "Say what must be true before we agree.", stem: "Only if" },
};

const FREE: Record<Start, string> = {
  for: "it is right",
  against: "it is a mistake",
  alternative: "a different course, which nobody has proposed, is better",
  conditional: "it is right only under a condition that may not hold",
};

/** A lone role has nobody to balance it, so it must look at both sides. */
const ALONE = {
  task: "What does the answer depend on, and what do the facts say of that?",
  stem: "It depends on whether",
};

export function startsInFavour(perspective: string): boolean {
  return perspective.startsWith(GUIDED.for.stem);
}

export function getRole({ actor, view }: WritingTurn): string {
  const focus = view.briefs.get(actor)?.focus;
  return `Your role: ${actor}.${focus ? ` ${focus}` : ""}`;
}

/** One role's answer. Its view holds no other role's, unless the scenario lets them talk. */
export async function answer(turn: WritingTurn): Promise<DeliberationEvent[]> {
  const { actor, view, voice } = turn;
  const { start = "for", listeners = [], memory = Infinity } = view.briefs.get(actor) ?? {};
  const earlier = [...view.answers.values()].filter(Boolean);
  const heard = within(turn, 1 / 5, earlier.slice(Math.max(0, earlier.length - memory)));
  const talk =
    heard.texts.length > 0
      ? `${listed("What was said before you", heard.texts)}\n${engaged(voice.profile, "Do not repeat it.")}`
      : "";
  const { task, stem } = view.roles.length === 1 ? ALONE : GUIDED[start];
  // A small model would only say its objections again.
  const findings = isGuided(voice) ? [] : (view.reviews.get(actor)?.findings ?? []).slice(0, OBJECTIONS_A_ROLE);
  const own = within(
    turn,
    1 / 5,
    findings.map(({ quotation, text }) => `${text} (“${quotation.text}”)`),
  );
  const text = await write(voice, {
    purpose: "perspective",
    live: true,
    ...(isGuided(voice)
      ? {
          messages: [background(turn), user(talk, `${getRole(turn)} ${task} Two sentences.`)],
          prefill: stem,
          sentences: 2,
          maxTokens: 80,
        }
      : { messages: freePrompt(turn, start, own.texts, talk), maxTokens: 500 }),
  });
  return [
    { type: "answered", audience: [actor, ...listeners], actor, text },
    ...heard.notes,
    ...own.notes,
    ...noted(text === "", `${actor} gave no usable answer.`),
  ];
}

function freePrompt(turn: WritingTurn, start: Start, objections: readonly string[], talk: string): Message[] {
  const { proposal, roles } = turn.view;
  const side =
    roles.length === 1
      ? ALONE.task
      : `Start from the position that ${FREE[start]}, and build the strongest case for that from what your role knows. Leave that position only if the facts given defeat it.`;
  return [
    background(turn),
    user(
      getRole(turn),
      talk,
      listed("What you objected to when you read all of the document", objections),
      `${proposal ? `The obvious answer is: ${proposal}` : "Consider what the question proposes."} ${side}`,
      "Give your answer in the first sentence, then your reasons, in at most 120 words. Do not name your role.",
    ),
  ];
}
