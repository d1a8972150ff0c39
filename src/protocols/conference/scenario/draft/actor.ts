import type { DraftedCard, OutlinedBrief, OutlinedParty, Sourced } from "../../../../core/draft.js";
import { asSentence } from "../../../../mind/text.js";
import { type Topic, toWords } from "../../../../mind/topic.js";
import { listAnswers } from "../../../../scenario/draft/material.js";
import { describeTable } from "../../../../scenario/draft/outline.js";
import { createScreen, type Screen } from "../../../../scenario/draft/screen.js";
import { cleaned } from "../../../../scenario/sketch.js";
import type { Brief } from "../../schema.js";
import { buildMandate, findOption } from "./mandate.js";

/** What the user keeps back: their answers about themselves, and their card's limits, fallback and secrets. */
export function listGuarded(brief: OutlinedBrief, cards: readonly DraftedCard[]): string[] {
  const own = cards.find(({ actor }) => actor === brief.outline.user);
  const limits = own?.terms.flatMap(({ limit }) => (limit ? `${limit.below ?? ""}; ${limit.above ?? ""}` : []));
  const quoted = own?.terms.flatMap(({ limit }) => limit?.source.text ?? []);
  const kept = own ? [own.fallback, ...own.secrets].map(({ text }) => text) : [];
  return [...listOwnAnswers(brief), ...(limits ?? []), ...(quoted ?? []), ...kept];
}

function listOwnAnswers(brief: OutlinedBrief): string[] {
  return listAnswers(brief).flatMap(({ about, text }) => (about === brief.outline.user ? cleaned(text) : []));
}

/** The card with only the words that its party may read. The user's is whole, but holds no guess at their secrets. */
export function screenCard(card: DraftedCard, brief: OutlinedBrief, room: Screen): DraftedCard {
  const isUser = card.actor === brief.outline.user;
  // With no user at the table, the brief describes the parties, and each may know what it says of them.
  const screen =
    brief.outline.user === null ? createScreen(brief, `${describeTable(brief.outline)}\n${brief.text}`) : room;
  const pass = <Part extends Sourced>(part: Part): Part => (isUser ? part : { ...part, text: screen.prose(part.text) });
  const hasWords = ({ text }: Sourced): boolean => /\p{L}/u.test(text);
  return {
    ...card,
    fallback: pass(card.fallback),
    secrets: card.secrets.map(pass).filter((secret) => hasWords(secret) && (!isUser || secret.source)),
    concerns: card.concerns.map(pass).filter(hasWords),
  };
}

/** `card` has been screened. */
export function buildActor(
  { name, stance, veto }: OutlinedParty,
  card: DraftedCard | undefined,
  { brief, topics, room }: { brief: OutlinedBrief; topics: readonly Topic[]; room: Screen },
): Brief {
  const isUser = name === brief.outline.user;
  const mandate = card ? buildMandate(card, topics) : {};
  const wanted = Object.entries(mandate.positions ?? {}).map(([topic, option]) => toWords(topics, { topic, option }));
  const concerns = card?.concerns.flatMap(({ topic: id, option: said, side, text }) => {
    const topic = topics.find((each) => each.id === id);
    const option = topic && findOption(topic, said);
    // The user's actor would say a concern aloud.
    const isPrivate = isUser && room.prose(text) !== text;
    return option === undefined ? [] : { topic: id, [side]: option, text, ...(isPrivate && { secret: true }) };
  });
  const secrets = [...(card?.secrets.map(({ text }) => text) ?? []), ...(isUser ? listOwnAnswers(brief) : [])];
  return {
    name,
    stance: room.prose(stance) || asSentence(wanted.join("; ") || name),
    ...(concerns?.length && { concerns }),
    ...(secrets.length > 0 && { secrets: [...new Set(secrets)] }),
    ...mandate,
    ...(card?.fallback.text && { fallback: card.fallback.text }),
    ...(veto && { veto: true }),
  };
}
