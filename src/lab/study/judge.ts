import { type Verdict, verdictOf } from "../verdict/verdict.js";
import type { PlannedArm } from "./plan.js";
import { prepare } from "./prepare.js";
import type { Sitting } from "./sitting.js";
import { digestsOf } from "./state.js";

export async function judge(sitting: Sitting, arm: PlannedArm): Promise<Verdict> {
  const { cast } = await prepare(sitting, arm);
  return verdictOf({ cast, runs: digestsOf(sitting.state, arm.id), findings: null });
}
