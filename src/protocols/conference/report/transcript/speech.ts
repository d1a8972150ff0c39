import type { Block } from "../../../../report/blocks.js";
import { excerpt, list, quoted } from "../../../../report/prose.js";
import type { Move } from "../../moves/index.js";
import { changesFrom } from "../../moves/move.js";
import { listMoves } from "../../rules/events.js";
import { describeDirection, describeRider, describeVote, quoteTerm, WORDING_MARKS } from "../findings/naming.js";
import type { ConferenceEventByType } from "../record/log.js";
import type { Proceedings } from "../record/proceedings.js";
import type { ReportedSpeech } from "../record/speeches.js";

export type VoteEvent = ConferenceEventByType<"polled" | "voted">;

export const UNSOURCED_MARK = "†";

/** A model may paraphrase a secret, which no search would catch, so the reasons of a model with secrets are left out. */
function findReason({ scenario }: Proceedings, { actor, choice }: ReportedSpeech): string | undefined {
  const hasSecrets = scenario.actors.some(({ name, secrets = [] }) => name === actor && secrets.length > 0);
  return choice && !(hasSecrets && choice.by === "model") ? excerpt(choice.reason, 400) : undefined;
}

function markUnsourced({ text, unsourced = [] }: ReportedSpeech): string {
  return unsourced.reduce((marked, claim) => marked.replace(claim, () => claim + UNSOURCED_MARK), text);
}

/** What a move puts on the record that its speech may word loosely. */
function describeExactly({ setting }: Proceedings, { actor, inReply }: ReportedSpeech, move: Move): string[] {
  if (move.kind === "rider") return [`Rider ${move.id}: ${describeRider(move)}`];
  if (move.kind === "aside") return [`${actor} and ${move.target} talk in private.`];
  if (!inReply) return [];
  if (move.kind === "argue" && move.adds) return [`New option: ${move.adds}`];
  if (move.kind === "accept")
    return [`Trade agreed: ${quoteTerm(setting, move.give)} for ${quoteTerm(setting, move.get)}.`];
  if (move.kind !== "offer" || move.changes.length === 0) return [];
  const terms = [
    ...move.changes.map((term) => quoteTerm(setting, term)),
    ...(move.gains ?? []).map((id) => `rider ${id}`),
    ...(move.drops ?? []).map((id) => `no rider ${id}`),
  ];
  return [`${move.opening ? "Offer" : "Would sign with"}: ${list(terms)}.`];
}

/** `showsReason` adds the private reason of an actor that keeps no notes. */
export function buildSpeech(proceedings: Proceedings, speech: ReportedSpeech, showsReason: boolean): Block[] {
  const { actor, wording, number, cites = [] } = speech;
  const moves = listMoves(speech);
  const cited = list([...new Set(moves.flatMap((move) => ("point" in move && move.point?.cites) || []))]);
  const reason = showsReason && findReason(proceedings, speech);
  const sources = cites.map(({ place, text }) => `${place}, ${quoted(excerpt(text, 160))}`).join("; ");
  return [
    {
      kind: "speech",
      speaker: actor,
      text: markUnsourced(speech),
      number,
      direction: describeDirection(proceedings.setting, speech) + (cited && `, citing ${cited}`),
      warning: showsReason && wording === "retry" ? "second attempt" : WORDING_MARKS[wording],
      footnote: [sources && `Source: ${sources}.`, reason && `Private reason: ${reason}`].filter(Boolean).join(" "),
    },
    ...moves
      .flatMap((move) => describeExactly(proceedings, speech, move))
      .map((text): Block => ({ kind: "note", text })),
  ];
}

/** What a voter said as it voted. */
export function buildVoteSpeech(vote: VoteEvent): Block[] {
  return vote.text ? [{ kind: "speech", speaker: vote.actor, text: vote.text, direction: describeVote(vote) }] : [];
}

/** `attached` are the riders of the package that is voted on. */
export function noteVotes({ setting }: Proceedings, votes: readonly VoteEvent[], attached: readonly string[]): Block {
  function describePrice(vote: VoteEvent): string {
    if (vote.type !== "polled" || !vote.instead) return "";
    const { instead, insteadRiders = attached } = vote;
    const changes = changesFrom(vote.package, instead);
    const terms = [
      ...changes.map((term) => quoteTerm(setting, term)),
      ...insteadRiders.filter((id) => !attached.includes(id)).map((id) => `rider ${id}`),
      ...attached.filter((id) => !insteadRiders.includes(id)).map((id) => `no rider ${id}`),
    ];
    return terms.length > 0 ? `, who would sign with ${list(terms)}` : "";
  }
  const ayes = votes.filter((vote) => vote.accepts).map((vote) => vote.actor);
  const noes = votes
    .filter((vote) => !vote.accepts)
    .map((vote) =>
      vote.unanswered
        ? `No usable answer, which counts as against: ${vote.actor}`
        : `Against: ${vote.actor}${describePrice(vote)}`,
    );
  return {
    kind: "note",
    text: `${votes[0]?.type === "polled" ? "Straw vote" : "Ratification"}: ${ayes.length} for, ${noes.length} against.`,
    items: [...(ayes.length > 0 ? [`For: ${list(ayes)}`] : []), ...noes],
  };
}
