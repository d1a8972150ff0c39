import { toWords } from "../../../mind/topic.js";
import { type Block, bullets, heading, present, text } from "../../../report/blocks.js";
import { renderLines } from "../../../report/terminal.js";
import { computeChecklists } from "./checks/checklists.js";
import { buildTrust } from "./checks/trust.js";
import type { ConferenceRecord } from "./deliverables.js";
import { listInputs } from "./findings/inputs.js";
import { listEstimatedSignatures } from "./findings/interests.js";
import { describeRider } from "./findings/naming.js";
import { describePackageStatus, writeAnswer } from "./findings/outcome.js";
import { listTabledRiders } from "./findings/riders.js";
import { type Proceedings, readProceedings } from "./record/proceedings.js";

const DOUBTFUL_SHOWN = 12;

function listDoubts(proceedings: Proceedings): Block[] {
  const doubtful = listInputs(proceedings)
    .filter((input) => input.doubtful.length > 0)
    .map((input) => `${input.owner}: ${input.doubtful.join("; ")}`);
  const more = doubtful.length - DOUBTFUL_SHOWN;
  return present(
    heading(
      "A model filled in parts of the scenario. The complete one is saved as private/scenario.yaml, for you to correct.",
    ),
    doubtful.length > 0 && text("Check these doubtful parts first:"),
    bullets(doubtful.slice(0, DOUBTFUL_SHOWN)),
    more > 0 && text(`  … and ${more} more, marked in the file.`),
  );
}

/** What the terminal prints after a run. It uses the report's own words, so that the two never disagree. */
export function writeSummary({ log, calls }: ConferenceRecord, derived: boolean): string[] {
  const proceedings = readProceedings(log);
  const { tabled, setting, minutes } = proceedings;
  const { headline, detail } = writeAnswer(proceedings);
  const { verdict } = buildTrust(proceedings, computeChecklists(log), calls, "private");
  const terms = Object.entries(tabled ?? {}).map(([topic, option]) => toWords(setting.topics, { topic, option }));
  const riders = listTabledRiders(proceedings).map((rider) => `Rider ${rider.id}: ${describeRider(rider)}`);
  const blocks = present(
    text(`${headline} ${detail}`),
    minutes?.summary ? text(minutes.summary) : undefined,
    tabled && heading(`${describePackageStatus(proceedings)}:`),
    bullets([...terms, ...riders]),
    heading(`${verdict}.`),
    bullets(listEstimatedSignatures(proceedings).map((finding) => finding.text)),
    ...(derived ? listDoubts(proceedings) : []),
  );
  return renderLines(blocks);
}
