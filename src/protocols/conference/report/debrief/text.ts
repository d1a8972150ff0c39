import { SHARING_NOTICES } from "../../../../core/sharing.js";
import { escapeMarkdown, sharingLine } from "../../../../report/markdown.js";
import { writeAnswer } from "../findings/outcome.js";
import type { Proceedings } from "../record/proceedings.js";
import { listSteps, stepWords } from "./concessions.js";
import type { Debrief } from "./debrief.js";

export function debriefMarkdown(debriefs: readonly Debrief[]): string {
  const blocks = debriefs.flatMap(({ title, sections }) => [
    `# ${escapeMarkdown(title)}`,
    sharingLine("private"),
    "*Every figure is in the scores of the scenario, and computed from the log.*",
    ...sections.flatMap(({ heading, lines }) => [
      `## ${escapeMarkdown(heading)}`,
      lines.map((line) => `- ${escapeMarkdown(line)}`).join("\n"),
    ]),
  ]);
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** What can be gone through with everyone who played: the result, and who moved where. */
export function publicDebriefMarkdown(proceedings: Proceedings): string {
  const { setting, log } = proceedings;
  const { headline, detail } = writeAnswer(proceedings);
  const moves = listSteps(log).map((step) => `1. ${escapeMarkdown(`${step.actor}: ${stepWords(setting, step)}.`)}`);
  const blocks = [
    `# ${escapeMarkdown(`${setting.title}: debrief`)}`,
    sharingLine(proceedings.sharing),
    escapeMarkdown(`${headline} ${detail}`),
    "## Every move from first positions",
    moves.join("\n") || "Nobody moved.",
  ];
  return `${blocks.join("\n\n")}\n`;
}

export function debriefLines({ title, sections }: Debrief): string[] {
  return [
    "",
    title,
    SHARING_NOTICES.private,
    ...sections.flatMap(({ heading, lines }) => ["", `${heading}.`, ...lines.map((line) => `  - ${line}`)]),
  ];
}
