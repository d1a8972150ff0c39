// Can a model tell, blind, which side a speech argues? It reads the example transcript's speeches as the verdict
// masks them, and the specimens by which the verdict tests its reader.
//   npx tsx bench/verdict-reader.ts [--model NAME]
import { readFileSync } from "node:fs";
import { getSubject } from "../src/app/descriptors.js";
import { readPlayable } from "../src/app/run.js";
import type { Speech } from "../src/core/lens.js";
import { buildReadingQuestions, computeOwnSide, listPassages } from "../src/lab/verdict/blind-reading.js";
import { SPECIMENS } from "../src/lab/verdict/reader-test.js";
import { isRead } from "../src/lab/verdict/thresholds.js";
import { measure, share } from "./resumable.js";
import { UNMETERED } from "./unmetered.js";

const { lens } = await getSubject("conference");
const cast = lens.cast((await readPlayable("summit", {})).scenario);
const transcript = readFileSync("docs/examples/small-model-transcript.md", "utf8");

/** A speaker's side is the option that its speech names last, or that the transcript gives for its move. */
const speeches = [...transcript.matchAll(/^\*\*(.+?):\*\* \*\((\d+), (.+?)\)\* (.+?) <a id/gm)].flatMap(
  ([, actor = "", seq, move = "", text = ""]): Speech[] => {
    if (!/^(argues|supports|challenges|interrupts|concedes)/.test(move)) return [];
    const words = `${text} ${move}`.toLowerCase();
    const [side] = cast.topics
      .flatMap(({ id, options }) =>
        Object.entries(options).map(([option, label]) => ({
          topic: id,
          option,
          at: words.lastIndexOf(label.toLowerCase()),
        })),
      )
      .sort((a, b) => b.at - a.at);
    return side ? [{ ...side, seq: Number(seq), actor, text, attempts: [{ text, faults: [] }] }] : [];
  },
);
const passages = listPassages([{ cast, speeches, positions: [], decisions: [], result: null }], 24);
const items = [
  ...SPECIMENS.map((passage) => ({ ...passage, id: passage.text, specimen: true })),
  ...passages.map((passage) => ({ ...passage, id: passage.text, specimen: false })),
];

const trials = await measure("verdict-reader", items, async (item, { model }) => {
  return {
    specimen: item.specimen,
    own: computeOwnSide((await model?.weigh(buildReadingQuestions(item), UNMETERED)) ?? []),
  };
});
share(
  "Specimens read on their own side",
  trials.filter(({ specimen }) => specimen),
  isRead,
);
share(
  "Speeches read on their own side",
  trials.filter(({ specimen }) => !specimen),
  isRead,
);
