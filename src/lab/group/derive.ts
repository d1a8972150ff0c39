import type { Lens } from "../../core/lens.js";
import type { Protocol } from "../../core/protocol.js";
import { computeState } from "../../core/view.js";
import { buildStarted } from "../../engine/create.js";
import { finishPart, type GroupResources, type WantedRun } from "./parts.js";

/** The protocol of a run that fills in a scenario and stops before play. */
const DERIVATION = "derivation";

/** The scenario with what it lacks filled in, in a run of its own; undefined when it lacks nothing. */
export async function deriveOnce(
  group: GroupResources,
  { premises }: Lens,
  { name, protocol: whole, scenario, settings }: WantedRun,
  announce: (task: string) => void,
): Promise<unknown> {
  if (!premises) return undefined;
  const protocol: Protocol = {
    ...whole,
    name: DERIVATION,
    next: (state) => whole.next(state).filter(premises.derives),
    outcome: () => null,
  };
  const first = buildStarted(DERIVATION, scenario, settings);
  if (protocol.next(computeState(protocol, [first])).length === 0) return undefined;

  announce("Deriving what the scenario leaves out");
  const run = await finishPart(group, { name: `${DERIVATION}/${name}`, protocol, scenario, settings });
  return premises.derived(await group.store.log(run.id));
}
