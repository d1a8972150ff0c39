import { heldOn } from "../../../mind/belief.js";
import type { Mind } from "../../../mind/mind.js";
import { isPass, namesIn, yesOrNo } from "../../../mind/person.js";
import { contentWords, overlap } from "../../../mind/text.js";
import { type Term, topicById, wordsOf } from "../../../mind/topic.js";
import { pointOf, readMove, type Written } from "../free-moves.js";
import { mayInvent } from "../free-prompt.js";
import { listed } from "../gist.js";
import type { Move, Package } from "../move.js";
import { changesFrom, openTrade, type Room, saidBy, samePackage } from "../room.js";
import { choicesAmong, termsIn } from "./terms.js";

const PROPOSAL = /^\s*new option\s*:\s*(.+?)(?:[.;](?:\s+|$)(.*))?$/isu;
const BACKS = /\b(?:I|we)(?: will|['’]ll| now| can)? (?:back|support|choose|move to|switch to|concede|accept|agree)\b/i;

/** Words that only name terms make no point. It takes this many others. */
const WORDS_IN_A_POINT = 3;

function claimIn(typed: string, room: Room, terms: readonly Term[]): string {
  const names = room.setting.seats.map(({ name }) => name);
  const labels = contentWords([...names, ...terms.map((term) => wordsOf(room.topics, term))].join(" "));
  const rest = [...contentWords(typed)].filter((word) => !labels.has(word) && !/^\d+$/.test(word));
  return rest.length >= WORDS_IN_A_POINT ? typed : "";
}

/** The moves that a person's words could be, the likeliest first, or why they are none. */
export function movesIn(typed: string, mind: Mind, room: Room): Move[] | string {
  const { terms, problem } = termsIn(typed, room.topics);
  const point = claimIn(typed, room, terms);
  const read = (...all: Partial<Written>[]): Move[] =>
    all.flatMap((written) => {
      const blank = { option: "", newOption: "", target: "", give: "", get: "", changes: [], reason: "" };
      return readMove({ kind: "argue", ...blank, point, probability: 1, ...written }, mind, room, []) ?? [];
    });

  if (openTrade(room)) {
    const accepts = yesOrNo(typed);
    return accepts === undefined ? "Begin with yes or no." : read({ kind: accepts ? "accept" : "decline" });
  }
  const [, newOption, reason = ""] = PROPOSAL.exec(typed) ?? [];
  if (newOption !== undefined) {
    const open = room.topics.filter(({ id }) => id === room.round.topic || mayInvent(room));
    const moves = read(...open.map(({ id }) => ({ option: room.round.topic ? "" : id, newOption, point: reason })));
    return moves.length > 0 ? moves : "No option can be added now. Choose among those that /room lists.";
  }
  if (problem) return problem;
  if (room.round.topic === null) return onPackages(typed, mind, room, terms, point);
  const written = onTopic(typed, mind, room, terms, room.round.topic, point !== "");
  const moves = read(...written);
  const isTrade = ({ kind }: { kind?: string }): boolean => kind === "trade";
  // Any other reading of a trade would give its term away for nothing.
  if (written.some(isTrade) && !moves.some(isTrade))
    return "No trade is possible now: it needs a turn left for the answer, and no earlier pledge on either topic.";
  return moves.length > 0 ? moves : "Name the option that you back. /room lists them.";
}

function onTopic(
  typed: string,
  { actor }: Mind,
  room: Room,
  terms: readonly Term[],
  topic: string,
  argues: boolean,
): Partial<Written>[] {
  const others = room.setting.seats.map(({ name }) => name).filter((name) => name !== actor.name);
  const named = namesIn(typed, others);
  const own = saidBy(room, actor.name, topic);
  const here = terms.flatMap((term) => (term.topic === topic ? term.option : []));
  // An argument that names a rival option is most often against it.
  const stays = own !== undefined && !BACKS.test(typed) && (argues || here.includes(own));
  const options = [...new Set(stays ? [own, ...here] : [...here, own ?? ""])];

  const [give, get] = typed
    .split(/\b(?:if|provided|in (?:return|exchange) for)\b/i)
    .map((half) => termsIn(half, room.topics).terms[0]);
  const trades = (give && get && give.topic !== get.topic ? [[give, get] as const, [get, give] as const] : []).flatMap(
    ([given, got]) =>
      (named.length > 0 ? named : others.filter((name) => saidBy(room, name, got.topic) !== got.option)).map(
        (target): Partial<Written> => ({
          kind: "trade",
          target,
          give: `${given.topic}:${given.option}`,
          get: `${got.topic}:${got.option}`,
        }),
      ),
  );
  const last = room.remarks.findLast(({ move }) => move)?.actor ?? "";
  const answering = (targets: readonly string[]): Partial<Written>[] =>
    targets.map((target) => {
      const theirs = saidBy(room, target, topic);
      return theirs === own || /\b(?:I|we) agree with\b/i.test(typed)
        ? { kind: "support", target, option: theirs ?? "" }
        : { kind: "challenge", target, option: options.find((option) => option !== theirs) ?? "" };
    });
  const stands = options.map((option): Partial<Written> => ({ option }));
  if (isPass(typed)) return stands;
  return [...trades, ...answering(named), ...stands, ...answering(others.filter((name) => name === last))];
}

/** What the actor last said that it would sign, or else where it stands on each topic. */
function lastAsk(room: Room, name: string): Package {
  const last = room.answers.findLast(({ actor, accepts, instead }) => actor === name && (accepts || instead));
  return { ...room.draft, ...(last ? (last.instead ?? last.package) : room.said.get(name)) };
}

function onPackages(typed: string, mind: Mind, room: Room, terms: readonly Term[], claim: string): Move[] | string {
  const { draft } = room;
  const said = contentWords(typed);
  const offer = (offered: Package): Move => {
    const changes = changesFrom(draft ?? {}, offered);
    const bearing = ({ topic }: Term): number =>
      overlap(contentWords(`${topic} ${topicById(room.topics, topic).question}`), said) +
      Number(terms.some((term) => term.topic === topic));
    const [about] = changes.toSorted((a, b) => bearing(b) - bearing(a));
    const point = about ? pointOf(claim, mind, room, about, "for") : {};
    return { kind: "offer", package: offered, changes, ...(!draft && { opening: true }), ...point };
  };
  const named = choicesAmong(terms);
  if (!draft) {
    const favourites = room.topics.map((topic) => [topic.id, heldOn(mind, topic) ?? Object.keys(topic.options)[0]]);
    if (isPass(typed)) return [offer(Object.fromEntries(favourites))];
    const missing = room.topics.filter(({ id }) => named[0]?.[id] === undefined).map(({ id }) => id);
    return missing.length === 0 ? named.map(offer) : `A first offer needs every term. It lacks ${listed(missing)}.`;
  }
  const endorse: Move = { kind: "endorse", package: draft };
  const offers = named
    .map((choice) => offer({ ...draft, ...choice }))
    .filter((move) => move.kind === "offer" && move.changes.length > 0);
  const accepts = yesOrNo(typed);
  if (offers.length > 0) return accepts ? [...offers, endorse] : offers;
  if (accepts) return [endorse];
  const asked = lastAsk(room, mind.actor.name);
  if (accepts === undefined && samePackage(asked, draft)) return [endorse, offer(draft)];
  const refusals = [offer(asked), offer(draft)];
  if (accepts === false || terms.length === 0) return refusals;
  // The draft's own terms, all of them, repeat it. One alone may as well be a complaint.
  return terms.length >= room.topics.length ? [endorse, ...refusals] : [...refusals, endorse];
}
