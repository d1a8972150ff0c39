import { splitIntoGroups } from "../../core/groups.js";
import type { ObservedTopic } from "../../core/lens.js";
import { computeShare, type Share } from "../findings/estimates.js";
import { compare, type Distance } from "./compare.js";
import type { SampleRow } from "./sample.js";

/** The `protocol` of the side run that records a study's validation. */
export const VALIDATION = "validation";

/** A user's own figure, computed from each sample in turn. */
export type ValidationMeasure = (rows: readonly SampleRow[]) => number;

interface HumanAndSimulated<T> {
  readonly simulated: T;
  readonly real: T;
}

export interface Figures extends Distance {
  /** The error of the study's control `none`, if it has one. */
  readonly noModel: number | null;
}

export interface Validation extends Figures {
  /** What the real side is (Larooij and Törnberg, arXiv 2504.03274). */
  readonly kind: "human data" | "another model";
  readonly file: string;
  /** Empty when the file is not split. */
  readonly variants: readonly (Figures & { readonly name: string })[];
  /** Variants that only one side has. They are in no figure. */
  readonly unmatched: readonly string[];
  /** Simulated rows that decided none of the topics, as after no deal. They are in no figure either. */
  readonly undecided: number;
  readonly frequencies: readonly (HumanAndSimulated<Share> & {
    readonly topic: string;
    readonly question: string;
    readonly option: string;
  })[];
  /** People who changed an answer, and groups that ended as one, where the rows can say. */
  readonly shares: readonly (HumanAndSimulated<Share> & { readonly name: string })[];
  readonly measures: readonly (HumanAndSimulated<number> & { readonly name: string })[];
}

export interface Samples extends HumanAndSimulated<readonly SampleRow[]> {
  readonly topics: readonly ObservedTopic[];
  readonly noModel: readonly SampleRow[];
}

function differ(a: SampleRow["choices"], b: SampleRow["choices"]): boolean {
  return Object.entries(a).some(([topic, option]) => (b[topic] ?? option) !== option);
}

function countChanged(rows: readonly SampleRow[]): Share {
  const known = rows.filter(({ first, choices }) => Object.keys(first).some((topic) => topic in choices));
  return computeShare(known.filter(({ first, choices }) => differ(first, choices)).length, known.length);
}

function countUnanimous(rows: readonly SampleRow[]): Share {
  const groups = splitIntoGroups(rows, ({ group }) => group).filter(({ length }) => length > 1);
  const isOne = (members: readonly SampleRow[]): boolean => {
    const answers = Object.assign({}, ...members.map(({ choices }) => choices));
    return members.every(({ choices }) => !differ(choices, answers));
  };
  return computeShare(groups.filter(isOne).length, groups.length);
}

function computeFrequencies({ topics, simulated, real }: Samples): Validation["frequencies"] {
  return topics.flatMap(({ id: topic, question, options }) => {
    const [ours = [], theirs = []] = [simulated, real].map((rows) =>
      rows.flatMap(({ choices }) => choices[topic] ?? []),
    );
    const chosen = new Set([...ours, ...theirs]);
    const isYesOrNo = Object.keys(options).sort().join() === "no,yes";
    const shown = isYesOrNo
      ? ["yes"]
      : [...new Set([...Object.keys(options), ...chosen])].filter((option) => chosen.has(option));
    return shown.map((option) => {
      const share = (all: readonly string[]): Share =>
        computeShare(all.filter((each) => each === option).length, all.length);
      return {
        topic,
        question,
        option: options[option] ?? "An option that an actor added",
        simulated: share(ours),
        real: share(theirs),
      };
    });
  });
}

/** Null when the samples have no variant or no answered topic in common. */
export function computeValidation(
  all: Samples,
  about: Pick<Validation, "kind" | "file">,
  measures: Readonly<Record<string, ValidationMeasure>> = {},
): Validation | null {
  const listVariants = (rows: readonly SampleRow[]): string[] => [...new Set(rows.map(({ variant }) => variant))];
  const names = listVariants(all.simulated).filter((name) => listVariants(all.real).includes(name));
  const ids = all.topics.map(({ id }) => id);
  const onTopics = (answers: SampleRow["choices"]): SampleRow["choices"] =>
    Object.fromEntries(Object.entries(answers).filter(([topic]) => ids.includes(topic)));
  const within = (wanted: readonly string[]): Samples => {
    const kept = (rows: readonly SampleRow[]): SampleRow[] =>
      rows
        .filter(({ variant }) => wanted.includes(variant))
        .map((row) => ({ ...row, choices: onTopics(row.choices), first: onTopics(row.first) }))
        .filter(({ choices }) => Object.keys(choices).length > 0);
    return {
      topics: all.topics,
      simulated: kept(all.simulated),
      real: kept(all.real),
      noModel: wanted.join() === "" ? kept(all.noModel) : [],
    };
  };
  const computeFigures = ({ topics, simulated, real, noModel }: Samples): Figures | null => {
    const distance = compare(topics, simulated, real);
    return distance && { ...distance, noModel: compare(topics, noModel, real)?.error ?? null };
  };
  const samples = within(names);
  const figures = computeFigures(samples);
  if (!figures) return null;
  const { simulated, real } = samples;
  return {
    ...about,
    ...figures,
    variants: (names.join() === "" ? [] : names).flatMap((name) => {
      const own = computeFigures(within([name]));
      return own ? [{ name, ...own }] : [];
    }),
    unmatched: listVariants([...all.simulated, ...all.real]).filter((name) => !names.includes(name)),
    undecided: all.simulated.filter(({ variant }) => names.includes(variant)).length - simulated.length,
    frequencies: computeFrequencies(samples),
    shares: Object.entries({
      "People who changed an answer": countChanged,
      "Groups that ended unanimous": countUnanimous,
    })
      .map(([name, share]) => ({ name, simulated: share(simulated), real: share(real) }))
      .filter((each) => each.simulated.of > 0 && each.real.of > 0),
    measures: Object.entries(measures).map(([name, measure]) => ({
      name,
      simulated: measure(simulated),
      real: measure(real),
    })),
  };
}

/** What a study keeps of a comparison with real decisions. */
export type StoredValidation = Pick<Validation, "kind" | "file" | "real" | "error" | "floor" | "uniform" | "different">;
