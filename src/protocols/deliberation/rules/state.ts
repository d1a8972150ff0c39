import type { Document } from "../../../core/document.js";
import type { EngineEvent, Logged } from "../../../core/event.js";
import type { DeliberationScenario } from "../scenario.js";
import type {
  Audited,
  Challenged,
  DeliberationEvent,
  DocumentReviewed,
  Gathered,
  Objection,
  RoleBriefed,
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
  framed: boolean;
  proposal?: string;
  readonly briefs: Map<string, RoleBriefed>;
  readonly reviews: Map<string, DocumentReviewed>;
  readonly answers: Map<string, string>;
  gathered?: Gathered;
  readonly challenges: Challenged[];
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
  switch (event.type) {
    case "started":
      state.scenario = event.scenario;
      break;
    case "opened":
      state.question = event.question;
      state.documents = event.documents;
      state.roles = [...event.roles];
      state.size = event.size;
      state.scored = event.scored;
      break;
    case "framed":
      state.framed = true;
      state.roles.push(...event.roles);
      state.proposal = event.proposal;
      break;
    case "briefed":
      state.briefs.set(event.actor, event);
      break;
    case "reviewed":
      state.reviews.set(event.actor, event);
      break;
    case "answered":
      state.answers.set(event.actor, event.text);
      break;
    case "gathered":
      state.gathered = event;
      break;
    case "challenged":
      state.challenges.push(event);
      break;
    case "synthesised":
      state.synthesis = event;
      break;
    case "audited":
      state.audit = event;
      break;
    case "noted":
      state.problems.add(event.problem);
      break;
  }
}

/** All that the synthesis must answer: the roles' objections to the documents, then the challenges. */
export function listObjections({ gathered, challenges }: DeliberationState): Objection[] {
  const raised = gathered?.objections ?? [];
  const made = challenges.filter(({ text }) => text !== "");
  return [...raised, ...made.map(({ text }, index) => ({ number: raised.length + index + 1, text }))];
}
