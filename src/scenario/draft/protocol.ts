import type { AssembleDraft, DraftBrief, Outline, ScenarioDraft } from "../../core/draft.js";
import type { Protocol, Step, Voice } from "../../core/protocol.js";
import { draftConcerns } from "./concerns.js";
import { draftFreely } from "./free.js";
import { type DraftEvent, noteIf } from "./outline.js";
import { addStakeholders, findParties } from "./parties.js";
import { draftOptions, draftQuestions } from "./topics.js";

export const DRAFT = "draft";

interface DraftStep extends Step {
  readonly task: "cast" | "frame" | "widen" | "offer" | "argue";
  readonly index: number;
}

const audience = "all";

/** One step at a time, so that each shows as soon as it is done, and a small model keeps its examples cached. */
function next({ parties, questions, widened, choices, arguments: argued }: Outline): DraftStep[] {
  const step = (task: DraftStep["task"], index = 0): DraftStep[] => [
    { id: `${task}/${index}`, actor: "Drafter", task, index },
  ];
  if (!parties) return step("cast");
  if (!questions) return step("frame");
  if (parties.length < 2 && !widened) return step("widen");
  const topic = questions.findIndex((_, at) => !choices.has(at));
  if (topic >= 0) return step("offer", topic);
  const party = parties.findIndex((_, at) => !argued.has(at));
  return party >= 0 ? step("argue", party) : [];
}

async function act(
  brief: DraftBrief,
  { task, index }: DraftStep,
  outline: Outline,
  voice: Voice,
): Promise<DraftEvent[]> {
  const { parties = [], questions = [] } = outline;
  const question = questions[index]?.text ?? "";
  switch (task) {
    case "cast": {
      const free = voice.profile.latitude === "free";
      const whole = free ? await draftFreely(brief, voice) : null;
      return (
        whole ?? [
          ...(await findParties(brief, voice)),
          ...noteIf(free, "The model's own draft was unusable, so this one was made in small steps."),
        ]
      );
    }
    case "frame":
      return draftQuestions(brief, voice);
    case "widen":
      return addStakeholders(brief, parties, question, voice);
    case "offer": {
      const { notes, ...choice } = await draftOptions(brief, parties, question, voice);
      return [{ type: "offered", audience, topic: index, ...choice }, ...notes];
    }
    case "argue":
      return [{ type: "argued", audience, party: index, arguments: await draftConcerns(brief, outline, index, voice) }];
  }
}

/** Drafting as a run of its own, so that its calls are budgeted, recorded and resumed like any others. */
export function createDraft(
  brief: DraftBrief,
  assemble: AssembleDraft,
): Protocol<DraftBrief, Outline, DraftEvent, DraftStep, ScenarioDraft> {
  return {
    name: DRAFT,
    initial: () => ({ widened: false, choices: new Map(), arguments: new Map(), notes: [] }),
    fold(outline, event) {
      if (event.type === "cast")
        Object.assign(outline, { parties: event.parties, situation: event.situation, title: event.title });
      if (event.type === "framed") outline.questions = event.questions;
      if (event.type === "widened")
        Object.assign(outline, { parties: [...(outline.parties ?? []), ...event.parties], widened: true });
      if (event.type === "offered") outline.choices.set(event.topic, event);
      if (event.type === "argued") outline.arguments.set(event.party, event.arguments);
      if (event.type === "noted") outline.notes.push(event.text);
    },
    next,
    act(step, outline, { voice }) {
      if (!voice) throw new RangeError("A draft needs a model.");
      return act(brief, step, outline, voice);
    },
    rule: () => [],
    outcome: (outline) => assemble(brief, outline),
  };
}

export function describeStage(outline: Outline): string {
  const [step] = next(outline);
  if (!step) return "Done";
  const { parties = [], questions = [] } = outline;
  return {
    cast: "Finding the parties",
    frame: "Finding the questions",
    widen: "Adding those with a stake",
    offer: `Options for question ${step.index + 1} of ${questions.length}`,
    argue: `The concerns of ${parties[step.index]?.name.text}`,
  }[step.task];
}
