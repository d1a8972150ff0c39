import { listScenarios } from "../../../../core/event.js";
import { tally } from "../../../../core/groups.js";
import { isEnglish } from "../../../../core/language.js";
import { getModel, NO_MODEL } from "../../../../core/settings.js";
import type { Sharing } from "../../../../core/sharing.js";
import type { Call } from "../../../../core/store.js";
import { wilson } from "../../../../core/wilson.js";
import { WITHHELD } from "../../../../core/withhold.js";
import { hasMostlyFailed } from "../../../../engine/health.js";
import { splitWords } from "../../../../mind/word-counts.js";
import type { Tone } from "../../../../report/blocks.js";
import { count, figure, list, percent } from "../../../../report/prose.js";
import type { ConferenceScenario } from "../../schema.js";
import { type Finding, listExamples } from "../findings/finding.js";
import { listInputs, listUnread } from "../findings/inputs.js";
import { listEstimatedSignatures } from "../findings/interests.js";
import { listEvents } from "../record/log.js";
import type { Proceedings } from "../record/proceedings.js";
import type { ReportedSpeech } from "../record/speeches.js";
import type { Checklist } from "./check.js";

export interface Trust {
  readonly verdict: string;
  /** `failed` when code stood in for the model most of the time. */
  readonly tone: Tone;
  /** Largest first. They count how the models failed, and quote nothing. */
  readonly caveats: readonly Finding[];
}

interface Caveat extends Finding {
  /** Heavier caveats are listed first. */
  readonly weight: number;
  /** Replaces the verdict. Only a failure in most cases, and in enough of them, has one. */
  readonly warning?: string | undefined;
}

const FAULT_WORDS: Readonly<Record<ReportedSpeech["attempts"][number]["faults"][number], string>> = {
  empty: "came back empty",
  garbled: "came back garbled",
  "off-move": "did not argue the chosen move",
  repeat: "repeated an earlier speech",
  secret: "would have given away a secret",
  language: "was in another language",
  invented: "invented a figure or a name",
  misquote: "invented a quotation",
};

const ENDING_WORDS = 3;

function getWeight(failures: number, total: number): number {
  return 0.2 + (1.6 * failures) / total;
}

/** A caveat that counts failures, if there were any. Unless `weight` is given, it grows with their share. */
function countFailures<T>(
  cases: readonly T[],
  hasFailed: (each: T) => unknown,
  describe: (part: string) => string,
  { weight, warning }: Partial<Caveat>,
): Caveat[] {
  const [failed, total] = [cases.filter(hasFailed).length, cases.length];
  if (failed === 0) return [];
  const text = describe(`${figure(failed)} of ${figure(total)}`);
  return [
    { text, weight: weight ?? getWeight(failed, total), warning: hasMostlyFailed(failed, total) ? warning : undefined },
  ];
}

function isModelsTurn({ wording }: Pick<ReportedSpeech, "wording">): boolean {
  return wording !== "plain" && wording !== "person";
}

function countRejectedSpeeches({ speeches }: Proceedings, sharing: Sharing): Caveat[] {
  const tried = speeches.filter(isModelsTurn);
  const failed = tried.filter(({ wording }) => wording !== "model");
  if (failed.length === 0) return [];
  const { low, high } = wilson(failed.length, tried.length);
  const faults = [...tally(failed.flatMap(({ attempts }) => attempts[0]?.faults ?? []))]
    // That a speech nearly gave away a secret would tell the other side where to look for one.
    .filter(([fault]) => sharing === "private" || fault !== "secret")
    .sort((a, b) => b[1] - a[1])
    .map(([fault, n]) => `${figure(n)} ${FAULT_WORDS[fault]}`);
  const templates = failed.filter(({ wording }) => wording === "template").length;
  const ending =
    templates > 0
      ? `After a retry, ${count(templates, "speech was", "speeches were")} replaced by template wording.`
      : "Each passed at the second attempt.";
  return [
    {
      weight: getWeight((failed.length + templates) / 2, tried.length),
      text: `${figure(failed.length)} of ${figure(tried.length)} first attempts at a speech were rejected (95% interval ${percent(low)} to ${percent(high)})${faults.length > 0 ? `: ${list(faults)}` : ""}. ${ending}`,
      warning: hasMostlyFailed(templates, tried.length)
        ? "most of the model’s speeches were replaced by templates"
        : undefined,
      speeches: sharing === "private" ? listExamples(failed) : [],
    },
  ];
}

/** Compares how attempts end, because code may have supplied how they begin. */
function countRepeatedEndings({ speeches }: Proceedings): Caveat[] {
  const endings = speeches
    .flatMap(({ attempts }) => attempts[0]?.text ?? [])
    .map((text) => (text === WITHHELD ? "" : splitWords(text).slice(-ENDING_WORDS).join(" ")));
  const [commonest, most = 0] = [...tally(endings.filter(Boolean))].sort((a, b) => b[1] - a[1])[0] ?? [];
  if (most < 3 || most < endings.length / 3) return [];
  return countFailures(
    endings,
    (ending) => ending === commonest,
    (part) => `The model kept saying the same thing: ${part} first attempts end in the same words.`,
    { warning: "most of the model’s attempts at a speech end in the same words" },
  );
}

function countUnusableReplies({ log }: Proceedings, calls: readonly Call[]): Caveat[] {
  const choices = listEvents(log, "chose").filter(({ by }) => by === "model" || by === "fallback");
  const votes = [...listEvents(log, "polled"), ...listEvents(log, "voted")];
  const promises = listEvents(log, "caucused");
  const appraisals = listEvents(log, "appraised").flatMap((event) => event.appraisals);
  const chaired = listEvents(log, "chaired").filter(isModelsTurn);
  // A call that the operator's limit or interruption stopped says nothing about the model.
  const made = calls.filter(({ failure }) => !/^(budget|run)\./.test(failure?.code ?? ""));
  const failures = made.flatMap(({ failure }) => (failure ? [failure.code] : []));
  return [
    ...countFailures(
      choices,
      ({ by }) => by === "fallback",
      (part) => `In ${part} choices the model gave no usable move, so code chose for it.`,
      { warning: "code chose most moves, because the model gave no usable one" },
    ),
    ...countFailures(
      choices,
      ({ refused }) => refused,
      (part) => `In ${part} choices the model wrote a move that broke the rules, and code refused it.`,
      { weight: 0.5 },
    ),
    ...countFailures(
      votes,
      ({ unanswered }) => unanswered,
      (part) => `In ${part} votes the model gave no usable answer, which was counted as not signing.`,
      { warning: "the model gave no usable answer in most votes" },
    ).map((caveat) => ({ ...caveat, weight: Math.max(caveat.weight, 0.9) })),
    ...countFailures(
      promises,
      ({ unanswered }) => unanswered,
      (part) => `In ${part} turns in caucus the model gave no usable answer, so no promise was made.`,
      { weight: 0.3 },
    ),
    ...countFailures(
      appraisals,
      ({ effect }) => effect === null,
      (part) => `In ${part} appraisals of a point the model gave no usable answer, so the point moved nobody.`,
      { warning: "the model could not weigh most points, so they moved nobody" },
    ),
    ...countFailures(
      chaired,
      ({ wording }) => wording === "template",
      (part) => `The chair’s model failed in ${part} speeches, which are in template wording.`,
      { weight: 0.3 },
    ),
    ...countFailures(
      made,
      ({ failure }) => failure,
      (part) => `${part} calls to a model ended in an error (${list([...new Set(failures)], 4)}).`,
      { weight: 0.25 },
    ),
  ];
}

function countOverrides({ log }: Proceedings): Caveat[] {
  const overrides = listEvents(log, "overridden");
  if (overrides.length === 0) return [];
  const fates = [...tally(overrides.map(({ fate }) => fate))].map(([fate, n]) => `${figure(n)} ${fate}`);
  const text = `Code overrode a model ${overrides.length === 1 ? "once" : count(overrides.length, "time")}: ${list(fates)}.`;
  return [{ text, weight: overrides.some(({ fate }) => fate !== "sent back") ? 0.5 : 0.25 }];
}

function describeSettings({ baseline, people, settings, actors, setting }: Proceedings): Caveat[] {
  if (baseline) {
    const text = `No model took part. Code played from the scenario’s own numbers${people.length > 0 ? " against a person" : ""}, so this shows what they imply and no more.`;
    return [{ weight: 0.95, text }];
  }
  const unmodelled = actors.filter(
    (actor) => !people.includes(actor) && settings.some((each) => getModel(each, actor) === NO_MODEL),
  );
  const guided = settings.some((each) =>
    actors.some((actor) => each.profiles[getModel(each, actor)]?.latitude === "guided"),
  );
  const caveats: (Caveat | false)[] = [
    unmodelled.length > 0 && { weight: 0.7, text: `${list(unmodelled, 6)} played with no model, as a baseline.` },
    settings.some(({ silent }) => silent) && { weight: 0.7, text: "The run was silent: no model wrote a speech." },
    people.length > 0 && {
      weight: 0.7,
      text: `A person played ${list(people, 6)}, and cast no secret ballot, so only what they said is known.`,
    },
    settings.length > 1 && { weight: 0.4, text: "The settings changed part of the way through the run." },
    guided && {
      weight: 0.35,
      text: "A small model was guided, which means that code did most of the deciding: it listed and scored its moves and cast its votes; the model weighed points and wrote the speeches. Code can keep actors apart by itself, so their disagreement alone proves nothing.",
    },
    !isEnglish(setting.language) && {
      weight: 0.45,
      text: `The talks were in ${setting.language}. Measures and checks that count words are weak outside English.`,
    },
  ];
  return caveats.filter((caveat) => caveat !== false);
}

function describeInputs(proceedings: Proceedings): Caveat[] {
  const inputs = listInputs(proceedings);
  const derived = inputs.flatMap((input) => input.derived).length;
  const doubtful = inputs.flatMap((input) => input.doubtful).length;
  if (derived + doubtful === 0) return [];
  const text = `A model filled in ${count(derived + doubtful, "part")} of the scenario, and marked ${doubtful || "none"} as doubtful.`;
  return [{ weight: doubtful > 0 ? 0.6 : 0.4, text }];
}

function describeFailedChecks(checklists: readonly Checklist[]): Caveat[] {
  const claims = checklists
    .flatMap(({ checks }) => checks)
    .filter(({ result }) => result === "failed")
    .map(({ claim }) => `that ${claim.charAt(0).toLowerCase()}${claim.slice(1)}`);
  if (claims.length === 0) return [];
  const denied = `${claims.length > 3 ? "Among them, it" : "It"} is not true of this run ${claims.slice(0, 3).join("; nor ")}.`;
  return [{ weight: 0.65, text: `${count(claims.length, "check")} failed. ${denied}` }];
}

function reachVerdict({ baseline, isOver }: Proceedings, checklists: readonly Checklist[]): string {
  if (baseline) return `This is ${isOver ? "a" : "an unfinished"} baseline, not a debate`;
  if (!isOver) return "Too early to trust: the run is unfinished";
  const titles = (wanted: string): string[] =>
    checklists.flatMap(({ result, title }) => (result === wanted ? [title.toLowerCase()] : []));
  if (titles("failed").length > 0) return `Read with care: checks failed under ${list(titles("failed"))}`;
  if (titles("unknown").length > 0)
    return `No check failed, but there is too little to judge ${list(titles("unknown"))}`;
  return "The run passed all four checklists";
}

/** How far to trust a run. Failures count even where a retry or a template covered for them. */
export function buildTrust(
  proceedings: Proceedings,
  checklists: readonly Checklist[],
  calls: readonly Call[],
  sharing: Sharing,
): Trust {
  const scenarios = listScenarios(proceedings.log) as ConferenceScenario[];
  const unread = scenarios.flatMap((scenario) => listUnread(scenario, sharing));
  const caveats: Caveat[] = [
    ...countRejectedSpeeches(proceedings, sharing),
    ...countRepeatedEndings(proceedings),
    ...countUnusableReplies(proceedings, calls),
    ...countOverrides(proceedings),
    ...(sharing === "private" ? listEstimatedSignatures(proceedings) : []).map(({ text }) => ({ text, weight: 0.68 })),
    ...describeSettings(proceedings),
    ...describeFailedChecks(checklists),
    ...describeInputs(proceedings),
    ...[...new Set(unread)].map((text) => ({ weight: 0.62, text })),
    { weight: 0.3, text: "This is one simulated run. Another seed may end differently, and so may real people." },
  ].sort((a, b) => b.weight - a.weight);
  const warning = caveats.find((caveat) => caveat.warning)?.warning;
  if (warning) return { verdict: `This run says little: ${warning}`, tone: "failed", caveats };
  const hasPassed =
    !proceedings.baseline && proceedings.isOver && checklists.every(({ result }) => result === "passed");
  return { verdict: reachVerdict(proceedings, checklists), tone: hasPassed ? "passed" : "unknown", caveats };
}
