import { isDeepStrictEqual } from "node:util";
import type { SeatDebrief } from "../../../core/board.js";
import {
  type Coach,
  type Coaching,
  type CoachRecord,
  type CoachRemarks,
  MISTAKES,
  type MistakeNote,
  type SeatOutcome,
  STRENGTHS,
  type TurnNote,
  type WordsTest,
} from "../../../core/coaching.js";
import { listHints } from "../../../core/person.js";
import { getStarted } from "../../../engine/fork.js";
import { count, figure, list, percent } from "../../../report/prose.js";
import { listDebriefSections } from "../report/findings/debrief.js";
import { readFinalState } from "../report/findings/interests.js";
import type { ConferenceLog, ConferenceLogEvent } from "../report/record/log.js";
import type { Spoke } from "../rules/events.js";
import { SHARES } from "./bargaining.js";
import { type Finding, getKey } from "./finding.js";
import { rankMistakes } from "./mistakes.js";
import { describePreparation } from "./plan.js";
import { createHeard } from "./questions.js";
import { createReading } from "./reading.js";
import { computeStakes, describeOutcome, roundPoints } from "./stakes.js";
import { findStrengths } from "./strengths.js";
import { listTheirNotes } from "./their-notes.js";
import { type OwnTurn, type Play, readPlay, wereWordsHeeded } from "./turns.js";

const TURNS_LISTED = 30;
const UNTESTED = "Not yet tested in forks.";

/** Why forks could show nothing of a finding's better words. Undefined if they could. */
function explainUntestable(play: Play, { turn, moves = turn.moves }: Finding): string | undefined {
  if (turn.act !== "spoke") return "Not tested: only a speech can be replayed with other words.";
  if (wereWordsHeeded(play) || !isDeepStrictEqual(moves, turn.moves)) return undefined;
  return "Not tested: only the words differ, and in this run the others acted on moves alone.";
}

function describeTest({ span }: Play, { pairs, better, original }: WordsTest): string {
  const figures = `${figure(better)} against ${figure(original)} for your own, with a stand-in playing on in ${count(pairs, "pair")} of forks`;
  // A hair's difference between a few forks is chance.
  return better - original > (SHARES.still * span || 0)
    ? `Tested: these words did better, ${figures}.`
    : `Tested: these words did no better, ${figures}.`;
}

function writeHeadline({ deal, share, best }: SeatOutcome, mistakes: readonly MistakeNote[]): string {
  const possible = best === null ? ", and none was possible" : ", though one was possible";
  const won = share === null ? "" : `, and won ${percent(share)} of what there was to win beyond your fallback`;
  const result = deal === null ? `You left without a deal${possible}.` : `You made a deal${won}.`;
  const [first] = mistakes;
  if (!first) return `${result} I found no turn that I would ask you to play differently.`;
  return `${result} If you work on one thing, make it turn ${first.turn}: ${first.title.toLowerCase()}.`;
}

function buildCoaching(play: Play, { remarks, tests = {}, parentLog }: CoachRecord): Coaching {
  const { name, log, turns } = play;
  const heard = createHeard(remarks?.answers);
  const quote = (turn: OwnTurn): Pick<TurnNote<string>, "turn" | "quotation" | "theirNotes"> => ({
    turn: turn.number,
    quotation: turn.text,
    theirNotes: listTheirNotes(play, turn),
  });
  const findings = rankMistakes(play, heard);
  const mistakes = findings.map((finding): MistakeNote => {
    const { kind, turn, comment, cost, leads, words } = finding;
    const test = tests[getKey(finding)] ?? null;
    const verdict = test ? describeTest(play, test) : (explainUntestable(play, finding) ?? UNTESTED);
    return {
      ...{ kind, title: MISTAKES[kind], ...quote(turn), comment, cost: roundPoints(cost), leads },
      ...{ betterWords: remarks?.words[getKey(finding)] || words, test, verdict: leads ? verdict : "" },
    };
  });
  const faulted = findings.map(({ turn }) => turn);
  const strengths = findStrengths(play, heard, faulted).map(({ kind, turn, comment }) => ({
    ...{ kind, title: STRENGTHS[kind], ...quote(turn), comment },
  }));
  const outcome = describeOutcome(play);
  const { parent } = getStarted(log);
  const before = parentLog && describeOutcome(readPlay(parentLog as ConferenceLog, name));
  return {
    ...{ actor: name, headline: writeHeadline(outcome, mistakes), outcome, mistakes, strengths },
    turns: [...new Set(turns.map(({ number }) => number))],
    hints: listHints(log, name).length,
    wordsRead: remarks !== undefined,
    earlier: parent && before ? { run: parent.id, turn: parent.turn, outcome: before } : null,
  };
}

/** A vote has no number of its own, so it goes by the speech before it, as in 8.1. */
function describeTurns(turns: readonly string[]): string[] {
  const speeches = turns.filter((turn) => !turn.includes("."));
  const vote = turns.findLast((turn) => turn.includes("."));
  return [
    ...(speeches.length > 0
      ? [`You spoke at turn${speeches.length > 1 ? "s" : ""} ${list(speeches, TURNS_LISTED)}.`]
      : []),
    ...(vote ? [`Your vote after speech ${vote.split(".")[0]} can be tried again too, as turn ${vote}.`] : []),
  ];
}

function suggestRetry({ turns, mistakes, wordsRead }: Coaching, run: string): SeatDebrief["sections"][number] {
  const unread = `No model has read your words, so a paraphrased secret or an offer with no reason goes unmarked. To have one read them: dissensus coach ${run} --model local`;
  const isUntested = mistakes.some(({ verdict }) => verdict === UNTESTED);
  return {
    heading: "Try a turn again",
    forTerminal: true,
    lines: [
      ...describeTurns(turns),
      `To play on from ${mistakes[0] ? "the costliest" : "the first"}: dissensus fork ${run} --turn ${mistakes[0]?.turn ?? turns[0] ?? 0}`,
      ...(isUntested ? [`To test the better words in forks: dissensus coach ${run} --test`] : []),
      ...(wordsRead ? [] : [unread]),
    ],
  };
}

/** Computed from the whole log, secrets and all, for a person who played an actor to the end. */
export function buildDebrief(log: ConferenceLog, name: string, run: string, record: CoachRecord = {}): SeatDebrief {
  const play = readPlay(log, name);
  const coaching = buildCoaching(play, record);
  const sections = [...describePreparation(play), ...listDebriefSections(log, name), suggestRetry(coaching, run)];
  return { title: `Debrief for ${name}`, coaching, sections };
}

function buildBetterSpeech(actor: string, finding: Finding, remarks?: CoachRemarks): Spoke[] {
  const [move, ...also] = finding.moves ?? finding.turn.moves;
  const text = remarks?.words[getKey(finding)] || finding.words;
  if (!move) return [];
  return [{ type: "spoke", audience: "all", actor, move, ...(also.length > 0 && { also }), text, wording: "person" }];
}

export const conferenceCoach: Coach<ConferenceLogEvent> = {
  createReading: (log, actor) => createReading(readPlay(log, actor)) as ReturnType<Coach["createReading"]>,
  listBetterTurns(log, actor, remarks) {
    const play = readPlay(log, actor);
    return rankMistakes(play, createHeard(remarks?.answers))
      .filter((finding) => finding.leads && !explainUntestable(play, finding))
      .map((finding) => ({
        key: getKey(finding),
        turn: finding.turn.number,
        events: buildBetterSpeech(actor, finding, remarks),
      }));
  },
  measure: (log, actor) => roundPoints(computeStakes(readFinalState(log), actor).result),
};
