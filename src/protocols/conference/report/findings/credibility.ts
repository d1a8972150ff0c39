import { groupBy } from "../../../../core/groups.js";
import { computeState } from "../../../../core/view.js";
import { list, percent, quoted } from "../../../../report/prose.js";
import { conference } from "../../protocol.js";
import { trustBetween } from "../../rules/tested-claims.js";
import { type ConferenceEventByType, listEvents } from "../record/log.js";
import type { Proceedings } from "../record/proceedings.js";
import type { Finding } from "./finding.js";

/** Who believes whom. Only the private report shows it. */
export interface Credibility {
  /** By listener, then speaker, in the order of the seats: from 0 to 1, on the average topic. Null for oneself. */
  readonly links: readonly (readonly ({ readonly first: number; readonly last: number } | null)[])[];
  /** How trust changed each time that a claim or a promise proved true or false. */
  readonly changes: readonly Finding[];
}

/** Beyond this many seats a table of every pair is unreadable, and only the changes are given. */
const MOST_SEATS = 12;

export function measureCredibility(proceedings: Proceedings): Credibility {
  const { log, actors } = proceedings;
  const folded = (...types: string[]): ReturnType<typeof conference.initial> =>
    computeState(
      conference,
      log.filter(({ type }) => types.includes(type)),
    );
  const [first, last] = [folded("opened", "briefed"), folded("opened", "briefed", "trusted")];
  const shown = actors.length <= MOST_SEATS && first.minds.size === actors.length ? actors : [];
  const tests = groupBy(listEvents(log, "trusted"), ({ step, point }) => `${step} ${point}`);
  return {
    links: shown.map((listener) =>
      shown.map((speaker) =>
        listener === speaker
          ? null
          : { first: trustBetween(first, listener, speaker), last: trustBetween(last, listener, speaker) },
      ),
    ),
    changes: [...tests.values()].flatMap((witnesses) => describeTrustChange(witnesses, proceedings)),
  };
}

function describeTrustChange(
  witnesses: readonly ConferenceEventByType<"trusted">[],
  { moves }: Proceedings,
): Finding[] {
  const [event] = witnesses;
  if (!event) return [];
  const { speaker, result, point } = event;
  const speech = moves.find(({ move }) => "point" in move && move.point?.id === point);
  const claim = speech && "point" in speech.move ? `, ${quoted(speech.move.point?.text ?? "")}` : "";
  const promise = point?.startsWith("trade/") ? "their side of a trade" : "a private promise";
  const cause = {
    confirmed: `News confirmed a claim by ${speaker}${claim}.`,
    refuted: `News refuted a claim by ${speaker}${claim}.`,
    kept: `${speaker} kept ${promise}.`,
    broken: `${speaker} went back on ${promise}.`,
  }[result];
  const effects = witnesses.map(
    ({ actor, before, after }) => `from ${percent(before)} to ${percent(after)} for ${actor}`,
  );
  const where = event.topic === null ? "" : " on that topic";
  return [{ text: `${cause} Trust${where} went ${list(effects, 4)}.`, speeches: speech ? [speech.number] : [] }];
}
