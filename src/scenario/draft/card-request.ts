import type { DraftBrief, DraftOutline, OutlinedParty, OutlinedTopic } from "../../core/draft.js";
import type { Profile } from "../../core/profile.js";
import type { PlacedPassage } from "../../mind/passages.js";
import { listAnswers, type Material, selectMaterial } from "./material.js";

/** All that the drafting of one party's card is shown. */
export interface CardRequest {
  readonly party: OutlinedParty;
  readonly outline: DraftOutline;
  readonly language: string;
  readonly material: Material;
  readonly agenda: string;
  /** The user's answers that bear on this party, and what is assumed where there is none. */
  readonly said: string;
  /** What a quotation may come from. */
  readonly sources: readonly PlacedPassage[];
}

function describeTopic({ question, options, range }: OutlinedTopic, at: number): string {
  const answers = range
    ? `From ${range.from} to ${range.to} ${range.unit ?? ""}, in steps of ${range.step}`
    : options.map((words, index) => `(${index + 1}) ${words}`).join(" ");
  return `Topic ${at + 1}: ${question} ${answers}`;
}

/** What the user said of themselves, or of a third party, is kept from the drafting of any other's card. */
export function buildCardRequest(
  brief: DraftBrief,
  outline: DraftOutline,
  party: OutlinedParty,
  profile: Profile,
): CardRequest {
  const material = selectMaterial(brief, profile);
  const answers = listAnswers({ ...brief, outline }).filter(({ about }) => about === party.name);
  const lines = outline.questions
    .filter(({ about }) => about === party.name)
    .flatMap(({ text, assumption }) => {
      const answer = answers.find(({ label }) => label === text);
      if (answer)
        return `We asked ${outline.user}: ${text}\nThe answer, which counts as part of the text: ${answer.text}`;
      return profile.latitude === "free" ? `${text} Assume: ${assumption}` : [];
    });
  return {
    ...{ party, outline, language: brief.language, material, said: lines.join("\n") },
    agenda: outline.topics.map(describeTopic).join("\n"),
    sources: [...answers, ...material.passages],
  };
}
