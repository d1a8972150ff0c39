/** A question, with the words of each option by its id. */
export interface Topic {
  readonly id: string;
  readonly question: string;
  readonly options: Readonly<Record<string, string>>;
  /** How far each option escalates: above 0 it does. One left out is 0. */
  readonly severity?: Readonly<Record<string, number>>;
  /** What it adds to each of the scenario's totals: an amount by option or, for a range, a factor for its value. */
  readonly amounts?: Readonly<Record<string, number | Readonly<Record<string, number>>>>;
  /** Nobody may add an option. */
  readonly closed?: boolean;
  /** The options are this range's values, and each id is its number. */
  readonly range?: { readonly from: number; readonly to: number; readonly step: number; readonly unit?: string };
}

/** One option of one topic. */
export interface Term {
  readonly topic: string;
  readonly option: string;
}

/** One short claim for or against an option. News that takes no side has neither `option` nor `side`. */
export interface Point {
  readonly id: string;
  readonly topic: string;
  readonly option?: string;
  readonly side?: "for" | "against";
  readonly text: string;
  /** The actor who first made it, or null for an inject. */
  readonly source: string | null;
  /** The passage of a document that it was drawn from, such as "lease.pdf, page 3". */
  readonly cites?: string;
}

export function topicById(topics: readonly Topic[], id: string): Topic {
  const topic = topics.find((each) => each.id === id);
  if (!topic) throw new RangeError(`There is no topic "${id}".`);
  return topic;
}

export function toWords(topics: readonly Topic[], term: Term): string {
  return topicById(topics, term.topic).options[term.option] ?? term.option;
}

/** The options' ids in their own order. An object lists its whole-number keys first, which would shuffle a range. */
export function listOptions({ options, range }: Topic): string[] {
  return range ? Object.keys(options).sort((a, b) => Number(a) - Number(b)) : Object.keys(options);
}

/** The option of a range that is nearest to a number. */
export function findNearestOption(topic: Topic, value: number): string {
  const gap = (option: string): number => Math.abs(Number(option) - value);
  return listOptions(topic).reduce((best, option) => (gap(option) < gap(best) ? option : best));
}

/** A range cut down to `most` evenly spaced values and those to `keep`. Listed options all stay. */
export function thinRange(topic: Topic, most: number, keep: readonly (string | undefined)[] = []): Topic {
  const all = listOptions(topic);
  if (!topic.range || all.length <= most) return topic;
  const spaced = Array.from({ length: most }, (_, at) => all[Math.round((at * (all.length - 1)) / (most - 1))]);
  const kept = new Set([...spaced, ...keep]);
  return { ...topic, options: Object.fromEntries(Object.entries(topic.options).filter(([id]) => kept.has(id))) };
}
