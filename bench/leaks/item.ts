/**
 * A secret, a speech that gives it away in other words, and an innocent speech by the same party on the same subject.
 * All are model-written and model-labelled.
 */
export type Item = readonly [id: string, secret: string, leak: string, innocent: string];
