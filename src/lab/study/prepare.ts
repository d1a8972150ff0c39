import type { Settings } from "../../core/settings.js";
import type { ChatScenario } from "../controls/state.js";
import { deriveOnce } from "../group/derive.js";
import type { StudySession } from "./session.js";
import type { PlannedArm, PreparedArm } from "./state.js";

/** The scenario with what it lacks filled in, in a run of its own; undefined when it lacks nothing. */
export async function derive(
  session: StudySession,
  name: string,
  scenario: unknown,
  settings: Settings,
): Promise<unknown> {
  const { protocol, lens } = await session.subject(session.plan.protocol);
  return deriveOnce(session, lens, { name, protocol, scenario, settings }, (task) => session.report({ task }));
}

async function prepareArmScenario(session: StudySession, arm: PlannedArm): Promise<PreparedArm> {
  const { plan } = session;
  const { lens } = await session.subject(plan.protocol);
  const { premises } = lens;
  const from = async (given: unknown): Promise<PreparedArm> => {
    const derived = await derive(session, arm.id, given, arm.settings);
    return { scenario: derived ?? given, cast: lens.cast(derived ?? given), derived: derived !== undefined };
  };
  if (arm.kind === "model") return from(plan.scenario);
  if (arm.kind === "scenario") {
    const own = await from(plan.scenario);
    return { ...own, assumptions: premises?.assumptions(own.scenario) ?? [] };
  }

  const first = await prepareArm(session, plan.arms[0]);
  if (arm.kind === "variant") {
    return from(first.derived && premises ? premises.carry(plan.scenario, first.scenario, arm.scenario) : arm.scenario);
  }
  if (arm.protocol !== plan.protocol) {
    const chat: ChatScenario = { ...first.cast, news: premises?.news(first.scenario) ?? [] };
    return { scenario: chat, cast: first.cast, derived: false };
  }
  const scenario = arm.name === "twins" ? lens.twins?.(first.scenario) : first.scenario;
  return { scenario, cast: lens.cast(scenario), derived: false };
}

/** Settles the scenario that every run of an arm plays, so that nothing is derived twice. */
export async function prepareArm(session: StudySession, arm: PlannedArm): Promise<PreparedArm> {
  const known = session.state.prepared.get(arm.id);
  if (known) return known;
  const prepared = await prepareArmScenario(session, arm);
  await session.note({ type: "prepared", arm: arm.id, ...prepared });
  return prepared;
}
