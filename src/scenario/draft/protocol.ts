import type { AssembleDraft, DraftBrief, DraftedCard, DraftOutline, ScenarioDraft } from "../../core/draft.js";
import type { Protocol, Step } from "../../core/protocol.js";
import type { Voice } from "../../core/voice.js";
import { buildCardRequest } from "./card-request.js";
import { needsRanking } from "./material.js";
import { readOutline } from "./outline.js";
import { askForRankedCard } from "./ranked-card.js";
import { askForScoredCard } from "./scored-card.js";

export const DRAFT = "draft";
export const OUTLINING = "outlining";

export type DraftEvent = { readonly audience: "all" } & (
  | { readonly type: "outlined"; readonly outline: DraftOutline; readonly isSmallModel: boolean }
  /** The card is null if the model's replies were unusable. */
  | { readonly type: "carded"; readonly actor: string; readonly card: DraftedCard | null }
);

export interface Drafting {
  outline?: DraftOutline;
  isSmallModel?: boolean;
  readonly cards: Map<string, DraftedCard | null>;
}

interface DraftStep extends Step {
  /** The index of the party whose card it drafts. Absent for the outline. */
  readonly party?: number;
}

/** A small model drafts one card after another, so that each finds the material in its cache. */
function next({ outline, isSmallModel, cards }: Drafting): DraftStep[] {
  if (!outline) return [{ id: "outline", actor: "Drafter" }];
  const steps = outline.parties.flatMap(({ name }, party) =>
    cards.has(name) ? [] : { id: `card/${party}`, actor: "Drafter", party },
  );
  return isSmallModel ? steps.slice(0, 1) : steps;
}

async function act(
  brief: DraftBrief,
  step: DraftStep,
  { outline, cards }: Drafting,
  voice: Voice,
): Promise<DraftEvent> {
  const [audience, isSmallModel] = ["all", voice.profile.latitude === "guided"] as const;
  const party = outline?.parties[step.party ?? -1];
  if (!outline || !party) {
    return { type: "outlined", audience, outline: brief.outline ?? (await readOutline(brief, voice)), isSmallModel };
  }
  const request = buildCardRequest(brief, outline, party, voice.profile);
  const ranks = needsRanking(brief, voice.profile) && !outline.topics.some(({ range }) => range);
  const card = ranks
    ? await askForRankedCard(request, voice, cards.get(outline.user ?? ""))
    : await askForScoredCard(request, voice);
  return { type: "carded", audience, actor: party.name, card };
}

function getOutline({ outline }: Drafting): DraftOutline {
  if (!outline) throw new RangeError("The draft has no outline.");
  return outline;
}

/** Drafting as a run of its own, so that its calls are budgeted, recorded and resumed like any others. */
export function createDraft(
  brief: DraftBrief,
  assemble: AssembleDraft,
): Protocol<DraftBrief, Drafting, DraftEvent, DraftStep, ScenarioDraft> {
  return {
    ...createOutlining(brief),
    name: DRAFT,
    next,
    outcome: (state) => {
      const cards = [...state.cards.values()].filter((card) => card !== null);
      return assemble({ ...brief, outline: getOutline(state) }, cards);
    },
  };
}

/** The first step alone, for a caller that puts the outline's questions to the user before it calls `createDraft`. */
export function createOutlining(
  brief: DraftBrief,
): Protocol<DraftBrief, Drafting, DraftEvent, DraftStep, DraftOutline> {
  return {
    name: OUTLINING,
    initial: () => ({ cards: new Map() }),
    fold(state, event) {
      if (event.type === "outlined") Object.assign(state, { outline: event.outline, isSmallModel: event.isSmallModel });
      if (event.type === "carded") state.cards.set(event.actor, event.card);
    },
    next: (state) => (state.outline ? [] : next(state)),
    async act(step, state, { voice }) {
      if (!voice) throw new RangeError("A draft needs a model.");
      return [await act(brief, step, state, voice)];
    },
    rule: () => [],
    outcome: getOutline,
  };
}

export function describeStage({ outline, cards }: Drafting): string {
  if (!outline) return "Finding the parties and the topics";
  const waiting = outline.parties.find(({ name }) => !cards.has(name));
  return waiting ? `The interests and limits of ${waiting.name}` : "Done";
}
