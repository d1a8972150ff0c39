import type { ObservedTopic } from "../../core/lens.js";
import type { ArmRecord, RunDigest } from "../findings/arm.js";

/** The decisions of one team or one person, real or simulated. */
export interface SampleRow {
  /** Rows of one group are not independent: they are the people in one meeting, or the actors in one run. */
  readonly group: string;
  /** Empty for the scenario itself, and for a file that is not split. */
  readonly variant: string;
  /** The id of an option, by topic. A topic that was not decided is left out. */
  readonly choices: Readonly<Record<string, string>>;
  /** What a person chose before any talk. */
  readonly first: Readonly<Record<string, string>>;
}

/** A topic for how a run ended, such as "a deal" or "no deal". */
const ENDING = "ending";

export function listSampledTopics(arms: readonly ArmRecord[]): ObservedTopic[] {
  const topics = new Map<string, ObservedTopic>();
  for (const topic of arms.flatMap(({ cast }) => cast?.topics ?? [])) {
    topics.set(topic.id, { ...topic, options: { ...topics.get(topic.id)?.options, ...topic.options } });
  }
  const labels = arms.flatMap(({ runs }) => runs.flatMap(({ result }) => result?.label ?? []));
  const usual = labels.some((label) => /deal$/.test(label))
    ? ["a deal", "no deal"]
    : arms.flatMap(({ cast }) => cast?.endings ?? []);
  const options = Object.fromEntries([...usual, ...labels].map((label) => [label, label]));
  return [...topics.values(), ...(topics.has(ENDING) ? [] : [{ id: ENDING, question: "How did it end?", options }])];
}

function listPeople({ id, tracks }: RunDigest, variant: string): SampleRow[] {
  return [...new Set(tracks.map(({ actor }) => actor))].map((actor) => {
    const at = (round: number): SampleRow["choices"] =>
      Object.fromEntries(
        tracks.flatMap(({ actor: own, topic, held, said }) => {
          const option = held.at(round) ?? said.at(round);
          return own === actor && option != null ? [[topic, option]] : [];
        }),
      );
    return { group: id, variant, choices: at(-1), first: at(0) };
  });
}

/** A row for each finished run's outcome, or for where each of its actors privately ended. */
export function listRows({ kind, name, runs }: ArmRecord, people: boolean): SampleRow[] {
  const variant = kind === "variant" ? name : "";
  return runs.flatMap((run) => {
    if (!run.result) return [];
    const choices = { [ENDING]: run.result.label, ...run.result.choices };
    return people ? listPeople(run, variant) : [{ group: run.id, variant, choices, first: {} }];
  });
}
