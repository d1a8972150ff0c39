import { type Block, mainHeading, text } from "../../../../report/blocks.js";
import { renderMarkdown } from "../../../../report/markdown.js";
import { describeStep, listSteps } from "../findings/concessions.js";
import { writeAnswer } from "../findings/outcome.js";
import type { Proceedings } from "../record/proceedings.js";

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
