import { escapeMarkdown, escapeMarkdownLines, sharingLine } from "../../../../report/markdown.js";
import { ruleWords } from "../findings/naming.js";
import { getLabel } from "../findings/outcome.js";
import type { Proceedings } from "../record/proceedings.js";
import { listScript, type Said, type TranscriptEntry } from "./script.js";

export function speakerLabel(speaker: string): string {
  return `**${escapeMarkdown(speaker)}:**`;
}

/** A paragraph for each line of the speech, each under its speaker's label. */
function saidBlocks({ speaker, text, direction, mark, speech }: Said): string[] {
  const aside = escapeMarkdown(`(${speech ? `${speech.number}, ` : ""}${direction}${mark ? `; ${mark}` : ""})`);
  const anchor = speech ? ` <a id="speech-${speech.number}"></a>` : "";
  return escapeMarkdownLines(text).map((line, at) =>
    at === 0 ? `${speakerLabel(speaker)} *${aside}* ${line}${anchor}` : `${speakerLabel(speaker)} ${line}`,
  );
}

function listBlocks(entry: TranscriptEntry): string[] {
  const text = escapeMarkdown(entry.text);
  switch (entry.kind) {
    case "said":
      return saidBlocks(entry);
    case "part":
      return [`## ${text}`];
    case "round":
      return [`### ${text}`];
    case "note":
      return [[`> ${text}`, ...(entry.items ?? []).map((item) => `> - ${escapeMarkdown(item)}`)].join("\n")];
    case "caucus":
      return [];
    case "news":
      return entry.to ? [] : [`> News: ${text}`];
  }
}

/** What was said in the room. `stop` says why the run is unfinished, if it is. */
export function transcriptMarkdown(proceedings: Proceedings, stop?: string): string {
  const { setting } = proceedings;
  const seats = setting.seats.map(({ name, stance }) => `- ${escapeMarkdown(`${name}: ${stance}`)}`);
  const blocks = [
    `# ${escapeMarkdown(`${setting.title}: transcript`)}`,
    sharingLine("shareable"),
    `*${getLabel(proceedings)}*`,
    escapeMarkdown(setting.situation),
    escapeMarkdown(
      `${setting.chair.absent ? "Direct talks, with no chair" : `In the chair: ${setting.chair.name}`}. A deal needs ${ruleWords(setting)}. At the table:`,
    ),
    seats.join("\n"),
    ...listScript(proceedings).flatMap(listBlocks),
    ...(stop ? [`> ${escapeMarkdown(`The record ends here. ${stop}`)}`] : []),
  ];
  return `${blocks.join("\n\n")}\n`;
}
