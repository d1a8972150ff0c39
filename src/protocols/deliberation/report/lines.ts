import type { EngineEvent } from "../../../core/event.js";
import type { Line } from "../../../core/watcher.js";
import type { DeliberationEvent } from "../rules/events.js";
import { OBJECTIONS_A_ROLE } from "../rules/rulings.js";
import type { DeliberationState } from "../rules/state.js";
import { CHALLENGER, CLERK } from "../scenario.js";

function toSpeech(actor: string, text: string, aside?: string): Line[] {
  return text === "" ? [] : [{ kind: "speech", actor, text, ...(aside ? { aside } : {}) }];
}

/** The synthesis has no lines, since the memo follows it at once. */
export function toLines(event: DeliberationEvent | EngineEvent, { roles }: DeliberationState): Line[] {
  switch (event.type) {
    case "framed":
      // A reply in one pass may have named no role.
      if (roles.length === 0) return [];
      return [
        {
          kind: "note",
          text: `Roles: ${roles.join(", ")}.${event.proposal ? ` To be tested: ${event.proposal}` : ""}`,
        },
      ];
    case "compared":
      return event.findings.flatMap(({ text, quotation }) => toSpeech(CLERK, text, quotation.place));
    case "reviewed":
      return event.findings
        .slice(0, OBJECTIONS_A_ROLE)
        .flatMap(({ text, quotation }) => toSpeech(event.actor, text, quotation.place));
    case "answered":
      return toSpeech(event.actor, event.text);
    case "challenged":
      return toSpeech(CHALLENGER, event.text, `round ${event.round}`);
    case "noted":
      return [{ kind: "note", text: event.problem }];
    default:
      return [];
  }
}

export function describeStage(state: DeliberationState): string {
  const { scenario, framed, documents, reviews, roles, answers, challenges, synthesis } = state;
  const rounds = scenario?.rounds ?? 0;
  if (state.onePass) return "In one pass";
  if (!framed) return "Preparing";
  if (documents.length > 0 && reviews.size === 0) return "Reading the documents";
  if (answers.size < roles.length) return "Perspectives";
  if (challenges.length < rounds) return `Challenge ${challenges.length + 1} of ${rounds}`;
  return synthesis ? "Checking the synthesis" : "Synthesis";
}
