import type { Document } from "../../../core/document.js";
import type { EngineEvent, Logged } from "../../../core/event.js";
import { type DeliberationScenario, isOnePass } from "../scenario.js";
import type {
  Audited,
  Challenged,
  DeliberationEvent,
  DocumentReviewed,
  DocumentsCompared,
  Gathered,
  Objection,
  RoleBriefed,
  Sorted,
  Synthesised,
} from "./events.js";

/** The whole truth, or one actor's view of it: a view lacks whatever its actor may not know. */
export interface DeliberationState {
  scenario?: DeliberationScenario;
  question: string;
  documents: readonly Document[];
  roles: string[];
  size?: number;
  scored?: boolean;
  onePass?: boolean;
  framed: boolean;
  proposal?: string;
  readonly briefs: Map<string, RoleBriefed>;
  readonly reviews: Map<string, DocumentReviewed>;
  comparison?: DocumentsCompared;
  readonly answers: Map<string, string>;
  gathered?: Gathered;
  readonly challenges: Challenged[];
  sorted?: Sorted;
  synthesis?: Synthesised;
  audit?: Audited;
  readonly problems: Set<string>;
}

export function initial(): DeliberationState {
  return {
    question: "",
    documents: [],
    roles: [],
    framed: false,
    briefs: new Map(),
    reviews: new Map(),
    answers: new Map(),
    challenges: [],
    problems: new Set(),
  };
}

export function fold(
  state: DeliberationState,
  event: Logged<DeliberationEvent | EngineEvent<DeliberationScenario>>,
): void {
  if (event.type === "started") {
    state.scenario = event.scenario;
    state.onePass = isOnePass(event.scenario, event.settings);
  }
  if (event.type === "opened") {
    const { question, documents, roles, size, scored, onePass } = event;
    Object.assign(state, { question, documents, roles: [...roles], size, scored, onePass });
  }
  if (event.type === "framed") {
    state.framed = true;
    state.roles.push(...event.roles);
    state.proposal = event.proposal;
  }
  if (event.type === "briefed") state.briefs.set(event.actor, event);
  if (event.type === "reviewed") state.reviews.set(event.actor, event);
  if (event.type === "compared") state.comparison = event;
  if (event.type === "answered") {
    const brief = state.briefs.get(event.actor);
    if (brief && event.side) state.briefs.set(event.actor, { ...brief, start: event.side });
    state.answers.set(event.actor, event.text);
  }
  if (event.type === "sorted") state.sorted = event;
  if (event.type === "gathered") state.gathered = event;
  if (event.type === "challenged") state.challenges.push(event);
  if (event.type === "synthesised") state.synthesis = event;
  if (event.type === "audited") state.audit = event;
  if (event.type === "noted") state.problems.add(event.problem);
}

/** The objections that make each point, under their first numbers: those to the documents, then the challenges. */
export function groupObjections({ gathered, challenges, sorted }: DeliberationState): Objection[][] {
  const raised = gathered?.objections ?? [];
  const made = challenges.filter(({ text }) => text !== "");
  const all = [...raised, ...made.map(({ text }, index) => ({ number: raised.length + index + 1, text }))];
  return sorted?.groups.map((group) => group.flatMap((number) => all[number - 1] ?? [])) ?? all.map((each) => [each]);
}

/** All that the synthesis must answer: the first objection to make each point. */
export function listObjections(state: DeliberationState): Objection[] {
  return groupObjections(state).flatMap(([first], index) => (first ? [{ ...first, number: index + 1 }] : []));
}
