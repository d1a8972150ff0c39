import type { Descriptor } from "../../core/descriptor.js";
import { wargameLens } from "./lens/lens.js";
import { admitScenario } from "./policies/check-playable.js";
import { type WargameOutcome, type WargameStep, wargame } from "./protocol.js";
import { WARGAME_FILES, writeDeliverables, writeSummary } from "./report/deliverables.js";
import { listHeldOrders } from "./report/held.js";
import { toLines } from "./report/lines.js";
import type { WargameEvent } from "./rules/events.js";
import type { Wargame } from "./rules/state.js";
import { wargameFormat } from "./scenario/format.js";
import type { WargameScenario } from "./scenario/schema.js";
import { surveyScenario } from "./scenario/survey.js";
import { wargameBoards } from "./view.js";

export const wargameDescriptor: Descriptor<
  WargameScenario,
  Wargame,
  WargameEvent,
  WargameStep,
  WargameOutcome,
  WargameScenario
> = {
  protocol: wargame,
  format: wargameFormat,
  view: wargameBoards,
  lens: wargameLens,
  files: WARGAME_FILES,
  async prepare(scenario) {
    const { protocol, title, actors, umpire } = scenario;
    const seats = [...actors, umpire].flatMap(({ name, model }) =>
      model === undefined ? [] : [{ actor: name, model }],
    );
    return { protocol, title, scenario, seats };
  },
  places: ({ actors, umpire }) => [...actors, umpire].map(({ name }) => name),
  survey: surveyScenario,
  admit({ scenario }, settings) {
    if (scenario) admitScenario(scenario, settings);
  },
  held: listHeldOrders,
  lines: toLines,
  stage: ({ round, setting }) => (round ? `Round ${round.round} of ${setting?.rounds}` : "Briefing the teams"),
  deliverables: writeDeliverables,
  summary: writeSummary,
};
