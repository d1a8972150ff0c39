import { computeStake } from "../../../mind/belief.js";
import { givesAway } from "../../../mind/discretion.js";
import { findFigures } from "../../../mind/figures.js";
import { findNearestOption } from "../../../mind/topic.js";
import { quoted } from "../../../report/prose.js";
import type { Move } from "../moves/index.js";
import { getMind } from "../rules/state.js";
import { SHARES } from "./bargaining.js";
import type { Finding } from "./finding.js";
import { buildOwnDiscretion, type Heard, listSecrets, seemsToAsk } from "./questions.js";
import { findFreeGain } from "./stakes.js";
import { type OwnTurn, type Play, wereWordsHeeded } from "./turns.js";
import { nameOthers, sayOffer } from "./wording.js";

/** Somebody who won this share of what was possible is not told that they should have asked more questions. */
const GOOD_ENOUGH = 0.9;

/** The same turn, with nothing in it but its terms and a reason. */
function sayDiscreetly(play: Play, turn: OwnTurn): string {
  const { ask, lastAsk, accepts } = turn;
  const terms = ask ?? lastAsk;
  if (accepts) return "That works for me. Let us write it down.";
  return terms ? sayOffer(play, turn, terms) : "I would like to make this work. What matters most to you here?";
}

/** What the person gave up from that turn on. Words that nobody acted on cannot have cost that. */
function measureSlide(play: Play, { ask, lastAsk }: OwnTurn): number {
  const terms = ask ?? lastAsk;
  return terms && wereWordsHeeded(play) ? play.worth(terms) - play.result : Number.NaN;
}

/** A limit that is only the speaker's own high demand is a bluff, and gives nothing away. */
function isBluff({ state, worth, floor, span }: Play, { text, ask, lastAsk }: OwnTurn): boolean {
  const terms = ask ?? lastAsk;
  if (!terms || worth(terms) <= floor + SHARES.gift * span) return false;
  const named = state.room.topics.flatMap((topic) =>
    findFigures(text)
      // People say "68" for 68,000.
      .flatMap(({ value }) => [value, value * 1000])
      .filter((value) => topic.range && value >= topic.range.from && value <= topic.range.to)
      .map((value) => worth({ ...terms, [topic.id]: findNearestOption(topic, value) })),
  );
  return (ask !== undefined || named.length > 0) && named.every((value) => value >= worth(terms));
}

function findLimit(play: Play, heard: Heard): Finding[] {
  const figures = { ...buildOwnDiscretion(play), unsayable: [], documents: [] };
  const turn = play.turns.find(
    (each) => !each.accepts && (heard(each, "limit") ?? givesAway(each.text, figures)) && !isBluff(play, each),
  );
  if (!turn) return [];
  const comment = `You told ${nameOthers(play)} how far you would go. From then on there was no reason to offer you anything better. Talk about what you want and why, and keep what you would settle for to yourself.`;
  return [
    { kind: "limit-given-away", turn, comment, cost: measureSlide(play, turn), words: sayDiscreetly(play, turn) },
  ];
}

function findSecrets(play: Play, heard: Heard): Finding[] {
  const { sayable, options, documents } = buildOwnDiscretion(play);
  const secrets = listSecrets(play);
  const told = new Set<string>();
  return play.turns.flatMap((turn): Finding[] => {
    const out = secrets.filter(
      (secret, at) => heard(turn, `secret ${at}`) || givesAway(turn.text, { unsayable: [secret], sayable, options }),
    );
    const isCopied = documents?.length && givesAway(turn.text, { unsayable: [], documents, sayable, options });
    const fresh = out.find((secret) => !told.has(secret));
    for (const secret of out) told.add(secret);
    if (fresh === undefined && !isCopied) return [];
    const what = fresh === undefined ? "something from your private papers" : quoted(fresh);
    const comment = `This let out what was yours alone to know: ${what}. Be open about what matters to you, which helps to find trades, but never about why you need the deal.`;
    const words = sayDiscreetly(play, turn);
    return [{ kind: "secret-given-away", turn, comment, cost: measureSlide(play, turn), words }];
  });
}

function findBareOffer(play: Play, heard: Heard): Finding[] {
  const turn = play.turns.find((each) => heard(each, "reason") === false && !heard(each, "condition"));
  if (!turn?.ask) return [];
  const comment = `You named terms, and gave ${nameOthers(play)} no reason for them. A bare figure invites a bare counter. A reason has to be answered, and gives them something to tell their own side.`;
  return [{ kind: "no-reason", turn, comment, cost: Number.NaN, words: sayOffer(play, turn, turn.ask) }];
}

export function asksAboutNeeds(turn: OwnTurn, heard: Heard): boolean {
  return heard(turn, "question") ?? seemsToAsk(turn);
}

/** The moment for the question is the person's first speech after hearing the other side's terms. */
function findUnasked(play: Play, heard: Heard): Finding[] {
  const { turns, state, deal, result, floor, span, worth, others } = play;
  const turn = turns.find(({ act, theirs }) => act === "spoke" && theirs.size > 0);
  if (!turn || turns.some((each) => asksAboutNeeds(each, heard)) || result >= floor + GOOD_ENOUGH * span) return [];
  const target = others.find((other) => turn.theirs.has(other)) ?? "";
  const gap = (topic: string): number =>
    computeStake(getMind(state, target), topic) - computeStake(getMind(state, play.name), topic);
  const [topic] = state.room.topics.toSorted((a, b) => gap(b.id) - gap(a.id));
  const missed =
    topic && gap(topic.id) > 0 && state.room.topics.length > 1
      ? ` You would have learned that one question mattered more to ${target} than to you: ${quoted(topic.question)}`
      : "";
  const comment = `You never asked ${nameOthers(play)} what lay behind their terms, and this was the moment.${missed} Ask before you answer an offer: it costs nothing, and it is how trades are found.`;
  const words = "Before I answer, help me understand: which of these terms matters most to you, and why?";
  const free = deal && findFreeGain(play, deal);
  const moves: Move[] = [{ kind: "ask", target, words }];
  return [
    { kind: "question-never-asked", turn, comment, cost: free ? worth(free) - result : Number.NaN, words, moves },
  ];
}

/** The mistakes that lie in what was said, or left unsaid. */
export function findSpeakingMistakes(play: Play, heard: Heard): Finding[] {
  return [findLimit, findSecrets, findBareOffer, findUnasked].flatMap((find) => find(play, heard));
}
