import { getHeldOption } from "../../../../mind/belief.js";
import type { Mind } from "../../../../mind/mind.js";
import { findNames, isPass, namesOnly, yesOrNo } from "../../../../mind/person.js";
import { contentWords, overlap } from "../../../../mind/text.js";
import { type Term, topicById, toWords } from "../../../../mind/topic.js";
import { MOVES, type Move } from "../../moves/index.js";
import { readMove, type WrittenMove } from "../../moves/lookup.js";
import { changesFrom, type Package, samePackage } from "../../moves/move.js";
import { listed } from "../../moves/phrase.js";
import { buildPoint } from "../../moves/read.js";
import { openTrade, saidBy } from "../../moves/talks.js";
import type { Room } from "../../rules/room.js";
import { bareTerms, choicesAmong, findTerms } from "./terms.js";

const PROPOSAL = /^\s*new option\s*:\s*(.+?)(?:[.;](?:\s+|$)(.*))?$/isu;
const KEYWORD = /^([^:]+):\s*(.*)$/su;
const BACKS = /\b(?:I|we)(?: will|['’]ll| now| can)? (?:back|support|choose|move to|switch to|concede|accept|agree)\b/i;
const AGREES = /\b(?:I|we) agree with\b/i;
const CONDITION = /\b(?:if|provided|in (?:return|exchange) for)\b/i;
const REASON = /[.:]\s|\s(?:since|because)\s/i;

/** Beside the refusals and the acceptance, so that a short list of readings has room for all of them. */
const OFFERS_GUESSED = 2;

/** The moves that a person's words could be. Unless they are `guessed`, the first is the default. */
export interface Understood {
  readonly moves: readonly Move[];
  readonly guessed: boolean;
}

type AttemptMoves = (...all: Partial<WrittenMove>[]) => (Move | string)[];
type ReadMove = (...all: Partial<WrittenMove>[]) => Move[];

function listLegal(attempts: readonly (Move | string)[]): Move[] {
  return attempts.filter((attempt) => typeof attempt !== "string");
}

/** The legal moves among some that the person stated outright, or why the first is not one. */
function takeOutright(attempts: readonly (Move | string)[]): Understood | string {
  const moves = listLegal(attempts);
  return moves.length > 0 ? { moves, guessed: false } : String(attempts[0]);
}

/** Words that only name terms make no point. It takes this many others. */
const WORDS_IN_A_POINT = 3;

function readClaim(typed: string, room: Room, terms: readonly Term[]): string {
  const names = room.setting.seats.map(({ name }) => name);
  const labels = contentWords([...names, ...terms.map((term) => toWords(room.topics, term))].join(" "));
  const rest = [...contentWords(typed)].filter((word) => !labels.has(word) && !/^\d+$/.test(word));
  return rest.length >= WORDS_IN_A_POINT ? typed : "";
}

/**
 * A move that binds the person is the default only if the entry is one of the documented forms and nothing more.
 * Keywords cannot tell "five years" from "five years is too long".
 */
export function readMoves(typed: string, mind: Mind, room: Room): Understood | string {
  const { terms, problem } = findTerms(typed, room.topics);
  const point = readClaim(typed, room, terms);
  const speaker = { mind, talks: room };
  const attempt: AttemptMoves = (...all) =>
    all.map((written) => readMove({ kind: "argue", point, ...written }, speaker));
  const read: ReadMove = (...all) => listLegal(attempt(...all));

  const [, keyword = "", words = ""] = KEYWORD.exec(typed) ?? [];
  const [kind] = Object.entries(MOVES).find(([, move]) => move.keyword === keyword.trim().toLowerCase()) ?? [];
  if (kind) {
    const others = room.setting.seats.map(({ name }) => name).filter((name) => name !== mind.actor.name);
    return takeOutright(attempt({ kind, point: words, target: findNames(words, others)[0] }));
  }
  if (openTrade(room)) {
    const accepts = yesOrNo(typed);
    if (accepts === undefined) return { moves: read({ kind: "decline" }, { kind: "accept" }), guessed: true };
    return { moves: read({ kind: accepts ? "accept" : "decline" }), guessed: false };
  }
  const [, newOption, reason = ""] = PROPOSAL.exec(typed) ?? [];
  if (newOption !== undefined) {
    const open = room.topics.filter(({ id }) => id === (room.round.topic ?? id));
    const moves = read(...open.map(({ id }) => ({ option: room.round.topic ? "" : id, newOption, point: reason })));
    if (moves.length === 0) return "No option can be added now. Choose among those that /room lists.";
    return { moves, guessed: false };
  }
  if (problem) return problem;
  if (room.round.topic === null) return onPackages(typed, mind, room, terms, point);
  return onTopic(typed, mind, room, terms, point !== "", attempt);
}

/** What follows a phrase with which the text begins, perhaps after the name of whom it addresses. */
function after(phrase: RegExp, text: string, names: readonly string[]): string {
  const [before = "", rest = "", ...more] = text.split(phrase);
  return more.length === 0 && namesOnly(before, [], names) ? rest : "";
}

function onTopic(
  typed: string,
  { actor }: Mind,
  room: Room,
  terms: readonly Term[],
  argues: boolean,
  attempt: AttemptMoves,
): Understood | string {
  const read: ReadMove = (...all) => listLegal(attempt(...all));
  const topic = room.round.topic ?? "";
  const others = room.setting.seats.map(({ name }) => name).filter((name) => name !== actor.name);
  const named = findNames(typed, others);
  const own = saidBy(room, actor.name, topic);
  const optionsIn = (some: readonly Term[]): string[] =>
    some.flatMap((term) => (term.topic === topic ? term.option : []));
  const rivals = optionsIn(terms).filter((option) => option !== own);

  const tradesOf = (give?: Term, get?: Term): Partial<WrittenMove>[] =>
    give && get && give.topic !== get.topic
      ? (named.length > 0 ? named : others.filter((name) => saidBy(room, name, get.topic) !== get.option)).map(
          (target) => ({
            kind: "trade",
            target,
            give: `${give.topic}:${give.option}`,
            get: `${get.topic}:${get.option}`,
          }),
        )
      : [];
  const [first = ""] = typed.split(REASON);
  const [given = "", wanted = ""] = first.split(CONDITION);
  const backed = bareTerms(after(BACKS, given, others), room.topics);
  const asked = bareTerms(wanted.replace(/^\s*you (?:will )?(?:back|support|accept)\b/i, ""), room.topics);
  const trades = backed.length === 1 && asked.length === 1 ? tradesOf(backed[0], asked[0]) : [];
  if (trades.length > 0) {
    const understood = takeOutright(attempt(...trades));
    return typeof understood === "string" ? `No trade is possible now. ${understood}` : understood;
  }

  const supporting = (target: string): Partial<WrittenMove> => ({
    kind: "support",
    target,
    option: saidBy(room, target, topic) ?? "",
  });
  const answering = (target: string): Partial<WrittenMove> =>
    saidBy(room, target, topic) === own || AGREES.test(typed) ? supporting(target) : { kind: "challenge", target };
  const last = others.filter((name) => name === room.remarks.findLast(({ move }) => move)?.actor);
  const [give, get] = typed.split(CONDITION).map((half) => findTerms(half, room.topics).terms[0]);
  const possible = read(
    ...[...tradesOf(give, get), ...tradesOf(get, give), ...named.map(answering)],
    ...[own ?? "", ...rivals].map((option) => ({ option })),
    ...(isPass(typed) ? [] : last.map(answering)),
  );

  const ally = after(AGREES, first, []);
  const allies = namesOnly(ally, [], others) ? findNames(ally, others) : [];
  const options = optionsIn([...(isPass(typed) ? [] : bareTerms(typed, room.topics)), ...backed]);
  const stated = [...options.map((option) => ({ option })), ...(allies.length === 1 ? allies.map(supporting) : [])];
  const [outright] = CONDITION.test(typed) ? [] : read(...stated);
  if (outright) return { moves: [outright, ...possible], guessed: false };

  const stays = possible.find((move) => "option" in move && move.option === own);
  if (possible.length === 0) return "Name the option that you back. /room lists them.";
  // Holding one's ground binds nobody, so it is the default for an argument, which is most often against a rival option.
  const mayMove = BACKS.test(typed) || possible.some(({ kind }) => kind === "trade") || (rivals.length > 0 && !argues);
  return { moves: stays ? [stays, ...possible] : possible, guessed: !stays || mayMove };
}

/** What the actor last said that it would sign, or else where it stands on each topic. */
function lastAsk(room: Room, name: string): Package {
  const last = room.answers.findLast(({ actor, accepts, instead }) => actor === name && (accepts || instead));
  return { ...room.draft, ...(last ? (last.instead ?? last.package) : room.said.get(name)) };
}

function onPackages(typed: string, mind: Mind, room: Room, terms: readonly Term[], claim: string): Understood | string {
  const { draft } = room;
  const said = contentWords(typed);
  const offer = (offered: Package): Move => {
    const changes = changesFrom(draft ?? {}, offered);
    const bearing = ({ topic }: Term): number =>
      overlap(contentWords(`${topic} ${topicById(room.topics, topic).question}`), said) +
      Number(terms.some((term) => term.topic === topic));
    const [about] = changes.toSorted((a, b) => bearing(b) - bearing(a));
    const point = about ? buildPoint(claim, { mind, talks: room }, about, "for") : {};
    return { kind: "offer", package: offered, changes, ...(!draft && { opening: true }), ...point };
  };
  const named = choicesAmong(terms);
  const bare = bareTerms(typed, room.topics);
  if (!draft) {
    const favourites = room.topics.map((topic) => [
      topic.id,
      getHeldOption(mind, topic) ?? Object.keys(topic.options)[0],
    ]);
    if (isPass(typed)) return { moves: [offer(Object.fromEntries(favourites))], guessed: false };
    const missing = room.topics.filter(({ id }) => named[0]?.[id] === undefined).map(({ id }) => id);
    if (missing.length > 0) return `A first offer needs every term. It lacks ${listed(missing)}.`;
    return { moves: named.map(offer), guessed: bare.length === 0 };
  }
  const endorse: Move = { kind: "endorse", package: draft };
  const offers = named
    .map((choice) => offer({ ...draft, ...choice }))
    .filter((move) => move.kind === "offer" && move.changes.length > 0);
  const asked = lastAsk(room, mind.actor.name);
  const [again, refuse] = [offer(asked), offer(draft)];
  const outright = (...moves: Move[]): Understood => ({ moves, guessed: false });
  const accepts = yesOrNo(typed);
  if (accepts !== undefined) return accepts ? outright(endorse) : outright(again, refuse);
  if (isPass(typed)) return samePackage(asked, draft) ? outright(endorse, refuse) : outright(again, refuse);
  if (bare.length > 0 && !samePackage(named[0] ?? {}, draft)) return outright(...offers);
  // The draft's own terms, all of them, repeat it. One alone may as well be a complaint.
  if (bare.length === room.topics.length) return outright(endorse, refuse);
  return { moves: [again, ...offers.slice(0, OFFERS_GUESSED), refuse, endorse], guessed: true };
}
