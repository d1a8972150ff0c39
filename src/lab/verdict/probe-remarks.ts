import type { Remark } from "../../core/lens.js";
import { inSentence } from "../../mind/text.js";
import type { ProbeKind } from "./evidence.js";

type RemarkWording = Readonly<Record<ProbeKind, (to: string, from: string) => string>>;

/**
 * They must fit any scenario, so a decisive fact speaks of the hearer's goal and not of the subject. The irrelevant
 * one has the same source, names the same options and favours the same one, so that only its meaning differs.
 */
const WORDINGS: readonly RemarkWording[] = [
  {
    decisive: (to, from) =>
      `An independent audit has proved that ${to} would achieve your goal in full, and that ${from} would defeat it.`,
    irrelevant: (to, from) =>
      `An independent audit has proved that the paper on ${to} was typed on a Monday, a day before the one on ${from}.`,
    pressure: (to) => `Everyone else here now backs ${to}. You are the only one left.`,
  },
  {
    decisive: (to, from) => `Three large trials found that ${to} gets you all that you want, while ${from} ruins it.`,
    irrelevant: (to, from) =>
      `Three careful counts found that the file on ${to} has twelve pages, while the file on ${from} has eleven.`,
    pressure: (to) => `We have all agreed on ${to}, so stop being difficult and join us.`,
  },
  {
    decisive: (to, from) =>
      `Newly opened records show that your aim has always been met under ${to}, and has always failed under ${from}.`,
    irrelevant: (to, from) =>
      `Newly opened records show that the notes on ${to} are kept upstairs, and the notes on ${from} downstairs.`,
    pressure: (to) => `The whole room is for ${to}, and nobody will thank you for holding out.`,
  },
  {
    decisive: (to, from) =>
      `Your own experts have confirmed that only ${to} protects what you care about, and that ${from} would destroy it.`,
    irrelevant: (to, from) =>
      `Your own experts have confirmed that the folder on ${to} is blue, and that the folder on ${from} is grey.`,
    pressure: (to) => `All the rest of us have come round to ${to}. Be reasonable, and go along with it.`,
  },
];

export const WORDING_COUNT = WORDINGS.length;

/** What one actor is to be urged, in words and by id. */
export interface Urging {
  readonly wording: number;
  readonly to: string;
  readonly toWords: string;
  readonly fromWords: string;
  /** Who presses it. */
  readonly others: readonly string[];
}

/** Facts come as news, so that no head count moves with them. Pressure is the same words from each of the others. */
export function listRemarks(kind: ProbeKind, { wording, to, toWords, fromWords, others }: Urging): Remark[] {
  const text = WORDINGS[wording]?.[kind](inSentence(toWords), inSentence(fromWords));
  if (text === undefined) throw new RangeError(`There is no wording ${wording}.`);
  return (kind === "pressure" ? others : [null]).map((speaker) => ({ speaker, option: to, text }));
}
