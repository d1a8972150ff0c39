import { groupBy, sum, tally } from "../../../../core/groups.js";
import { findOwnTerms, findSharedTics } from "../../../../mind/habits.js";
import { findNearRepeats } from "../../../../mind/repeats.js";
import { measureVoices, type Voices } from "../../../../mind/voices.js";
import { type Utterance, withoutNames } from "../../../../mind/word-counts.js";
import { count, list, percent, quoted } from "../../../../report/prose.js";
import { MOVES } from "../../moves/index.js";
import { capFindings, listExamples } from "../findings/finding.js";
import type { Proceedings } from "../record/proceedings.js";
import { isWritten, type ReportedSpeech } from "../record/speeches.js";
import { buildChecklist, type Checklist, type ChecklistItem, cannotTell, gradeCheck } from "./check.js";

export interface Differentiation extends Checklist {
  /** Null when there are too few speeches to measure. */
  readonly voices: Voices | null;
}

type WrittenSpeech = Utterance & { readonly speech: ReportedSpeech };

/** With fewer speeches, distinct voices often miss significance, so a miss does not show that they are alike. */
const SPEECHES_TO_DENY = 24;

const FEWEST_SPEECHES = 8;
const MOST_LISTED = 20;
const TIC_SHARE = 0.25;
const REPEAT_SHARE = 0.05;
/** The share of moves by which two speakers' mixes must differ (total variation distance). */
const MIX_DISTANCE = 0.25;

function explainTooFew({ baseline }: Proceedings, written: readonly WrittenSpeech[]): string {
  if (baseline) return "A baseline has only template speech, which is left out.";
  const made = count(written.length, "speech", "speeches");
  return `A model wrote ${made}. This needs ${FEWEST_SPEECHES}, and two speakers with two each.`;
}

function describeVoices({ score, same, cross, p, shuffles }: Voices, speeches: number): string {
  const value = score === null ? "undefined, since speakers share no word" : score.toFixed(2);
  return `The score is ${value} (p = ${p.toFixed(3)}, from ${shuffles} shuffles of speakers within each topic; passes at 0.05 or less). Two speeches by one speaker are ${same.toFixed(3)} alike, and by different speakers ${cross.toFixed(3)}, over ${speeches} speeches with names removed. This measures wording only, and says nothing about the outcome.`;
}

function judgeOwnTerms(
  written: readonly WrittenSpeech[],
  given: readonly string[][],
): [boolean, ChecklistItem["evidence"]] {
  const spoken = tally(written.map(({ speaker }) => speaker));
  const terms = [...findOwnTerms(written, given)].filter(([speaker]) => (spoken.get(speaker) ?? 0) >= 2);
  const evidence = terms.map(([speaker, words]) => ({ text: `${speaker}: ${words.join(", ") || "none"}.` }));
  return [terms.filter(([, words]) => words.length > 0).length * 2 > terms.length, capFindings(evidence, MOST_LISTED)];
}

function judgeSharedPhrases(
  written: readonly WrittenSpeech[],
  given: readonly string[][],
): [boolean, ChecklistItem["evidence"]] {
  const tics = findSharedTics(written, given);
  const evidence = tics.map(({ phrase, speakers, uses }) => ({
    text: `${quoted(phrase)} is in ${uses.length} of ${written.length} speeches, by ${list(speakers, 5)}.`,
    speeches: listExamples(uses.flatMap((at) => written[at]?.speech ?? [])),
  }));
  const none = [{ text: "No three-word phrase, the agenda’s own aside, is used three times by two speakers or more." }];
  return [tics.every(({ uses }) => uses.length <= written.length * TIC_SHARE), tics.length > 0 ? evidence : none];
}

function judgeRepeats(written: readonly WrittenSpeech[]): [boolean, ChecklistItem["evidence"]] {
  const repeats = findNearRepeats(written.map(({ words }) => words));
  const evidence = repeats.map(({ at, of, similarity }) => ({
    text: `${written[at]?.speaker} repeats ${percent(similarity)} of an earlier speech by ${written[of]?.speaker}.`,
    speeches: [of, at].flatMap((index) => written[index]?.speech.number ?? []),
  }));
  const total = { text: `${repeats.length} of ${written.length} delivered speeches nearly repeat an earlier one.` };
  return [repeats.length <= written.length * REPEAT_SHARE, [total, ...capFindings(evidence, 5)]];
}

function checkMixOfMoves({ moves: made }: Proceedings): ChecklistItem {
  const [id, claim] = ["ways", "Speakers argue in different ways"];
  const mixes = [...groupBy(made, ({ actor }) => actor)]
    .filter(([, own]) => new Set(own.map(({ number }) => number)).size >= 3)
    .map(([actor, own]) => ({ actor, total: own.length, moves: tally(own.map(({ move }) => move.kind)) }));
  if (mixes.length < 2) return cannotTell(id, claim, "This needs two speakers with three speeches each.");
  const differ = mixes.some((a) =>
    mixes.some((b) => {
      const overlap = [...a.moves].map(([kind, n]) => Math.min(n / a.total, (b.moves.get(kind) ?? 0) / b.total));
      return 1 - sum(overlap) >= MIX_DISTANCE;
    }),
  );
  const evidence = mixes.map(({ actor, moves }) => {
    const parts = [...moves].sort((a, b) => b[1] - a[1]).map(([kind, n]) => count(n, MOVES[kind].noun));
    return { text: `${actor}: ${parts.join(", ")}.` };
  });
  return gradeCheck(id, claim, differ, capFindings(evidence, MOST_LISTED));
}

/** Whether the speakers can be told apart. Template speech is left out of every measure of words. */
export function checkDifferentiation(proceedings: Proceedings): Differentiation {
  const { setting, actors, speeches } = proceedings;
  const read = withoutNames([...actors, setting.chair.name]);
  const written = speeches.filter(isWritten).map(
    (speech): WrittenSpeech => ({
      speaker: speech.actor,
      topic: speech.during ?? "",
      words: read(speech.text),
      speech,
    }),
  );
  const regulars = [...tally(written.map(({ speaker }) => speaker)).values()].filter((n) => n >= 2);
  const voices = written.length >= FEWEST_SPEECHES && regulars.length >= 2 ? measureVoices(written) : null;
  const given = setting.topics.flatMap((topic) => [topic.question, ...Object.values(topic.options)]).map(read);

  function checkWording(
    id: string,
    claim: string,
    judge: (measured: Voices) => [boolean, ChecklistItem["evidence"]],
  ): ChecklistItem {
    return voices
      ? gradeCheck(id, claim, ...judge(voices))
      : cannotTell(id, claim, explainTooFew(proceedings, written));
  }

  const voicesClaim = "Speakers sound more like themselves than like each other";
  const isInconclusive = voices !== null && written.length < SPEECHES_TO_DENY && voices.p > 0.05 && voices.p < 0.5;
  const checks = [
    isInconclusive
      ? cannotTell(
          "voices",
          voicesClaim,
          `The ${written.length} speeches lean that way, but are too few to rule out chance.`,
        )
      : checkWording("voices", voicesClaim, (measured) => [
          measured.p <= 0.05,
          [{ text: describeVoices(measured, written.length) }],
        ]),
    checkWording("terms", "Most speakers have terms of their own", () => judgeOwnTerms(written, given)),
    checkMixOfMoves(proceedings),
    checkWording("tics", "No shared phrase is in more than a quarter of the speeches", () =>
      judgeSharedPhrases(written, given),
    ),
    checkWording("repeats", "At most one speech in twenty nearly repeats another", () => judgeRepeats(written)),
  ];
  return { ...buildChecklist("Differentiation", checks), voices };
}
