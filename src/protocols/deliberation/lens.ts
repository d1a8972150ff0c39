import type { EngineEvent, Logged } from "../../core/event.js";
import { detectLanguage } from "../../core/language.js";
import type { Cast, Lens, Observation, Position, Speech } from "../../core/lens.js";
import { computeState } from "../../core/view.js";
import { deliberationTeam } from "./dials.js";
import { writeLesson } from "./lesson.js";
import { deliberation } from "./protocol.js";
import type { DeliberationEvent, StartingPosition } from "./rules/events.js";
import { buildOutcome } from "./rules/outcome.js";
import type { DeliberationState } from "./rules/state.js";
import { CHALLENGER, type DeliberationScenario, type PerspectiveRole } from "./scenario.js";

type Logs = readonly Logged<DeliberationEvent | EngineEvent<DeliberationScenario>>[];

const TOPIC = "question";

const SIDES: Record<StartingPosition, string> = {
  for: "Yes",
  against: "No",
  alternative: "Something else instead",
  conditional: "Only on conditions",
};

/**
 * Perspectives are written once, from each role's own side or one that it is dealt. Nobody can move afterwards, so there is nothing to
 * probe, and no choice among moves to explain.
 */
export const deliberationLens = {
  cast: (scenario: DeliberationScenario) => buildCast(scenario, scenario.roles.slice(0, scenario.size)),
  observe,
  lesson: (log: Logs) => writeLesson(computeState(deliberation, log)),
  team: deliberationTeam,
  isOpenRoom: true,
} satisfies Lens<DeliberationScenario, DeliberationState, DeliberationEvent | EngineEvent<DeliberationScenario>>;

function buildCast(
  { title, question }: DeliberationScenario,
  roles: readonly PerspectiveRole[],
  proposal?: string,
): Cast {
  const asked = proposal === undefined ? question : `${question} Is this the right answer? ${proposal}`;
  return {
    title,
    situation: question,
    language: detectLanguage(question),
    rounds: 1,
    topics: [{ id: TOPIC, question: asked, options: SIDES }],
    actors: roles.map(({ name, focus }) => ({
      name,
      stance: focus ?? `I speak for ${name}.`,
      brief: [],
      worth: {},
      refuses: {},
    })),
  };
}

function observe(log: Logs): Observation {
  const state = computeState(deliberation, log);
  if (!state.scenario) throw new RangeError("The log has no first event.");
  const roles = state.roles.map((name) => ({ name, focus: state.briefs.get(name)?.focus }));
  const positions = [...state.briefs.values()].map(
    ({ actor, start }): Position => ({ actor, topic: TOPIC, round: 0, said: start, held: null }),
  );
  const speeches = listSpeeches(log, state);
  return {
    cast: buildCast(state.scenario, roles.length > 0 ? roles : state.scenario.roles, state.proposal),
    positions,
    speeches,
    decisions: [],
    result: state.audit ? buildResult(state) : null,
    ...(state.audit && { conclusion: { text: buildOutcome(state).synthesis, from: speeches.map(({ seq }) => seq) } }),
  };
}

function listSpeeches(log: Logs, { briefs }: DeliberationState): Speech[] {
  const attempt = (text: string, repeats: boolean): Speech["attempts"][number] => ({
    text,
    faults: text === "" ? ["empty"] : repeats ? ["repeat"] : [],
  });
  return log.flatMap((event): Speech[] => {
    if (event.type === "answered") {
      const { seq, actor, text } = event;
      const option = briefs.get(actor)?.start ?? null;
      return [{ seq, actor, topic: TOPIC, option, text, attempts: [attempt(text, false)] }];
    }
    if (event.type !== "challenged") return [];
    const { seq, text, rejected, repeats } = event;
    const attempts = [...(rejected === undefined ? [] : [attempt(rejected, true)]), attempt(text, repeats)];
    return [{ seq, actor: CHALLENGER, topic: TOPIC, option: null, text, attempts }];
  });
}

function buildResult(state: DeliberationState): NonNullable<Observation["result"]> {
  const { recommendation, ledger, perspectives } = buildOutcome(state);
  const [decision, answer] = [state.audit?.decision, state.scenario?.answer];
  const open = ledger.some(({ status }) => status === "open");
  return {
    label: recommendation === "" ? "no recommendation" : `a recommendation${open ? " with objections open" : ""}`,
    choices: decision ? { [TOPIC]: decision === "yes" ? "for" : "against" } : {},
    ...(answer && { score: Number(decision === answer) }),
    holdouts: perspectives.filter(({ dissents }) => dissents).map(({ role }) => role),
  };
}
