/** A question, with the words of each option by its id. */
export interface Topic {
  readonly id: string;
  readonly question: string;
  readonly options: Readonly<Record<string, string>>;
  /** Nobody may add an option. */
  readonly closed?: boolean;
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

export function wordsOf(topics: readonly Topic[], term: Term): string {
  return topicById(topics, term.topic).options[term.option] ?? term.option;
}
