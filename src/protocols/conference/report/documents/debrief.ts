import { SHARING_NOTICES } from "../../../../core/sharing.js";
import { type Block, bullets, mainHeading, text } from "../../../../report/blocks.js";
import { renderMarkdown } from "../../../../report/markdown.js";
import { renderLines } from "../../../../report/terminal.js";
import { describeStep, listSteps } from "../findings/concessions.js";
import type { Debrief } from "../findings/debrief.js";
import { writeAnswer } from "../findings/outcome.js";
import type { Proceedings } from "../record/proceedings.js";

/** The private debriefs, one after another. */
export function writePrivateDebriefs(debriefs: readonly Debrief[]): string {
  const files = debriefs.map(({ title, sections }) => {
    const blocks = [
      text([{ emphasis: "Every figure is in the scores of the scenario, and computed from the log." }]),
      ...sections.flatMap(({ heading, lines }) => [mainHeading(heading), bullets(lines)]),
    ];
    return renderMarkdown({ title, sharing: "private", blocks });
  });
  return files.join("\n");
}

/** The debrief that every player may see: the result, and who moved where. */
export function writePublicDebrief(proceedings: Proceedings): string {
  const { setting, log, sharing } = proceedings;
  const { headline, detail } = writeAnswer(proceedings);
  const items = listSteps(log).map((step) => `${step.actor}: ${describeStep(setting, step)}.`);
  const blocks: Block[] = [
    text(`${headline} ${detail}`),
    mainHeading("Every move from first positions"),
    items.length > 0 ? { kind: "list", items, numbered: true } : text("Nobody moved."),
  ];
  return renderMarkdown({ title: `${setting.title}: debrief`, sharing, blocks });
}

export function listDebriefLines({ title, sections }: Debrief): string[] {
  const body = sections.flatMap(({ heading, lines }) => [mainHeading(`${heading}.`), bullets(lines)]);
  return renderLines([mainHeading(title), text(SHARING_NOTICES.private), ...body]);
}
