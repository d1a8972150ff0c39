import { escapeMarkdown } from "../../markdown.js";
import type { Debrief } from "./debrief.js";

export function debriefMarkdown(debriefs: readonly Debrief[]): string {
  const blocks = debriefs.flatMap(({ title, sections }) => [
    `# ${escapeMarkdown(title)}`,
    "*Every figure is in the scores of the scenario, and computed from the log.*",
    ...sections.flatMap(({ heading, lines }) => [
      `## ${escapeMarkdown(heading)}`,
      lines.map((line) => `- ${escapeMarkdown(line)}`).join("\n"),
    ]),
  ]);
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

export function debriefLines({ title, sections }: Debrief): string[] {
  return [
    "",
    title,
    ...sections.flatMap(({ heading, lines }) => ["", `${heading}.`, ...lines.map((line) => `  - ${line}`)]),
  ];
}
