import { DissensusError } from "../../core/errors.js";
import type { Cast, News } from "../../core/lens.js";
import { findActor, findOptions, findTopic } from "./names.js";

/** News as a user types it. */
export interface TypedNews {
  /** News that arrives just before the fork's first turn. */
  readonly inject?: string;
  /** The actors who learn of it; everyone by default. */
  readonly to?: readonly string[];
  /** The topic that it bears on; by default its option's, or whatever is being decided. */
  readonly topic?: string;
  /** The option that it speaks for. */
  readonly for?: string;
  /** The option that it speaks against. */
  readonly against?: string;
}

/** Every prompt of every listener may have to hold it. */
const LONGEST = 2000;

function misuse(message: string, remedy: string): DissensusError {
  return new DissensusError("input.inject", message, remedy);
}

export function checkNews(typed: TypedNews): void {
  const stray = (["to", "topic", "for", "against"] as const).find((flag) => typed[flag] !== undefined);
  if (typed.inject === undefined) {
    if (stray) throw misuse(`--${stray} describes news, and none was given.`, 'Add --inject "TEXT".');
    return;
  }
  if (typed.inject.trim() === "") throw misuse("The news is empty.", "Give the news in a sentence or two.");
  if (typed.inject.length > LONGEST) throw misuse("The news is too long.", `Use at most ${LONGEST} characters.`);
  if (typed.to?.length === 0) throw misuse("--to names nobody.", "Name an actor, or leave it out for everyone.");
  if (typed.for !== undefined && typed.against !== undefined) {
    throw misuse("News speaks for one option or against one.", "Leave out --for or --against.");
  }
}

/** `current` is the topic under discussion, if there is one. It decides between options of the same name. */
function findSubject(typed: TypedNews, cast: Cast, current: string | null): Pick<News, "topic" | "option" | "side"> {
  const named = typed.topic === undefined ? undefined : findTopic(cast, typed.topic);
  const option = typed.for ?? typed.against;
  if (option === undefined) return named ? { topic: named.id } : {};
  const meanings = findOptions(named ? [named] : cast.topics, option);
  const meant = meanings.length === 1 ? meanings[0] : meanings.find(({ topic }) => topic === current);
  if (meant) return { topic: meant.topic, option: meant.option, side: typed.for === undefined ? "against" : "for" };
  const ids = meanings.map(({ topic }) => topic).join(", ");
  throw misuse("It is not clear which topic the news bears on.", `Add --topic with one of: ${ids}.`);
}

export function buildNews(id: string, typed: TypedNews, cast: Cast, current: string | null): News {
  return {
    id,
    ...findSubject(typed, cast, current),
    text: typed.inject?.trim() ?? "",
    ...(typed.to && { to: [...new Set(typed.to.map((name) => findActor(cast, name)))] }),
  };
}
