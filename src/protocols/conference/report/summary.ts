import { toWords } from "../../../mind/topic.js";
import { computeChecklists } from "./checks/checklists.js";
import type { ConferenceRecord } from "./deliverables.js";
import { listInputs } from "./findings/inputs.js";
import { tabledTitle, writeAnswer } from "./findings/outcome.js";
import { buildTrust } from "./findings/trust.js";
import { type Proceedings, readProceedings } from "./record/proceedings.js";

const DOUBTFUL_SHOWN = 12;

/** In the report's own words, so that the two never disagree. */
export function writeSummary({ log, calls }: ConferenceRecord, derived: boolean): string[] {
  const proceedings = readProceedings(log);
  const { headline, detail } = writeAnswer(proceedings);
  const { verdict } = buildTrust(proceedings, computeChecklists(log), calls, "private");
  return [
    `${headline} ${detail}`,
    ...packageLines(proceedings),
    "",
    `${verdict}.`,
    ...(derived ? doubts(proceedings) : []),
  ];
}

function packageLines(proceedings: Proceedings): string[] {
  const { tabled, setting } = proceedings;
  if (!tabled) return [];
  const terms = Object.entries(tabled).map(([topic, option]) => `  - ${toWords(setting.topics, { topic, option })}`);
  return ["", `${tabledTitle(proceedings)}:`, ...terms];
}

function doubts(proceedings: Proceedings): string[] {
  const doubtful = listInputs(proceedings)
    .filter((input) => input.doubtful.length > 0)
    .map((input) => `  - ${input.owner}: ${input.doubtful.join("; ")}`);
  const more = doubtful.length - DOUBTFUL_SHOWN;
  return [
    "",
    "A model filled in parts of the scenario. The complete one is saved as private/scenario.yaml, for you to correct.",
    ...(doubtful.length > 0 ? ["Check these doubtful parts first:", ...doubtful.slice(0, DOUBTFUL_SHOWN)] : []),
    ...(more > 0 ? [`  … and ${more} more, marked in the file.`] : []),
  ];
}
