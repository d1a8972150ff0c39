import type { Latitude } from "../../../core/profile.js";
import { type Random, shuffled } from "../../../core/random.js";
import { nearlyRepeats, overlap, splitWords } from "../../../mind/text.js";
import { CHALLENGER, CLERK, SYNTHESISER } from "../scenario.js";
import type { DeliberationEvent, DocumentFinding, StartingPosition } from "./events.js";
import type { DeliberationState } from "./state.js";

const STARTS: readonly StartingPosition[] = ["against", "for", "alternative", "conditional"];

export const OBJECTIONS_A_ROLE = 3;

export function open({ scenario, onePass }: DeliberationState): DeliberationEvent[] {
  if (!scenario) throw new Error("A log must begin with a `started` event.");
  const { question, documents, size, answer } = scenario;
  const roles = scenario.roles.slice(0, size).map(({ name }) => name);
  return [
    {
      type: "opened",
      audience: "all",
      question,
      documents,
      roles,
      ...(size && { size }),
      ...(answer && { scored: true }),
      ...(onePass && { onePass }),
    },
  ];
}

function listListeners(index: number, { scenario, roles }: DeliberationState): string[] {
  const later = roles.slice(index + 1);
  return { none: [], lead: index === 0 ? later : [], chain: later.slice(0, 1), all: later }[scenario?.talk ?? "none"];
}

/**
 * A role that the author named argues its own side. The others are dealt theirs by seed, and one of them is always
 * against. A lone role is dealt no side.
 */
export function brief(state: DeliberationState, random: Random): DeliberationEvent[] {
  const { scenario, roles } = state;
  const named = Math.min(scenario?.roles.length ?? 0, roles.length);
  const dealt = roles.length === 1 ? [] : roles.slice(named).map((_, index) => STARTS[index % STARTS.length]);
  const starts = shuffled(random, dealt);
  return roles.map((actor, index) => {
    const [focus, listeners] = [scenario?.roles[index]?.focus, listListeners(index, state)];
    return {
      type: "briefed",
      audience: [actor],
      actor,
      start: starts[index - named] ?? "conditional",
      ...(index < named && roles.length > 1 && { own: true as const }),
      ...(focus ? { focus } : {}),
      ...(listeners.length > 0 && { listeners }),
      ...(scenario?.memory !== undefined && { memory: scenario.memory }),
      ...(scenario?.split === "shares" && { shares: true }),
    };
  });
}

export function gather(state: DeliberationState, random: Random): DeliberationEvent[] {
  const said = [...state.answers].filter(([, text]) => text !== "");
  const perspectives = shuffled(
    random,
    said.map(([role, text]) => removeSignature(text, role)),
  );
  const objections = listRaised(state).map(({ finding }, index) => ({ number: index + 1, ...finding }));
  return [{ type: "gathered", audience: [CHALLENGER, SYNTHESISER, CLERK], perspectives, objections }];
}

export interface RaisedObjection {
  readonly finding: DocumentFinding;
  readonly by: { readonly role: string; readonly rank: number }[];
}

/** One word can reverse an objection, so a free model's counts as a repeat only if it and its fix add no new word. */
export function isRepeat(finding: DocumentFinding, earlier: DocumentFinding, latitude: Latitude): boolean {
  if (finding.quotation.text !== earlier.quotation.text || !nearlyRepeats(finding.text, earlier.text)) return false;
  const words = ({ text, fix }: DocumentFinding): Set<string> => new Set(splitWords(`${text} ${fix}`));
  return latitude !== "free" || overlap(words(finding), words(earlier)) === 1;
}

/** What the clerk found, every role's first objection, then every second. The same objection to the same words is listed once. */
export function listRaised({ comparison, reviews }: DeliberationState): RaisedObjection[] {
  const raised = (comparison?.findings ?? []).map(
    (finding, index): RaisedObjection => ({ finding, by: [{ role: CLERK, rank: index + 1 }] }),
  );
  for (let rank = 1; rank <= OBJECTIONS_A_ROLE; rank += 1) {
    for (const [role, { findings, latitude }] of reviews) {
      const own = findings[rank - 1];
      if (!own) continue;
      const finding = { ...own, text: removeSignature(own.text, role) };
      const same = raised.find((other) => isRepeat(finding, other.finding, latitude));
      if (same) same.by.push({ role, rank });
      else raised.push({ finding, by: [{ role, rank }] });
    }
  }
  return raised;
}

/**
 * Removes the ways in which a role signs its text: "Legal: …", "As the legal lead, …", "From a legal standpoint, …".
 * The bare word stays, since "legal" or "customers" is also what the text is about.
 */
export function removeSignature(text: string, role: string): string {
  const name = role.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const signature = `(?:${name}:|(?:speaking (?:for|as) (?:an? |the |our )?|(?:as|from) (?:an?|the|our) )${name}(?:['’]s?)?(?: \\p{L}+){0,3},|as ${name},)`;
  return text.replace(new RegExp(`(?<=^|[.!?] |\\n)${signature}\\s+(\\S)`, "giu"), (_, first: string) =>
    first.toUpperCase(),
  );
}
