import { groupBy } from "../../../../core/groups.js";
import { list } from "../../../../report/prose.js";
import { listTerms } from "../../policies/guided/bargain.js";
import { changesFrom } from "../../rules/room.js";
import { describeDirection, getQuestion, optionName, termNames, WORDING_MARKS } from "../findings/naming.js";
import { writeAnswer } from "../findings/outcome.js";
import type { ConferenceEventByType, ConferenceLogEvent } from "../record/log.js";
import { buildSides } from "../record/positions.js";
import type { Proceedings } from "../record/proceedings.js";
import type { ReportedSpeech } from "../record/speeches.js";

export interface Said {
  readonly kind: "said";
  readonly speaker: string;
  readonly text: string;
  readonly direction: string;
  /** Marks words that a template wrote. */
  readonly mark: string | undefined;
  /** Absent for the chair. */
  readonly speech?: ReportedSpeech;
}

/** The proceedings in the order in which they are read, for any format. */
export type TranscriptEntry =
  | Said
  | { readonly kind: "part" | "round"; readonly text: string }
  | { readonly kind: "note"; readonly text: string; readonly items?: readonly string[] }
  /** Said in a caucus, and so not for the public transcript. */
  | { readonly kind: "caucus"; readonly speaker: string; readonly text: string }
  /** `to` is null for news that everyone heard. */
  | { readonly kind: "news"; readonly text: string; readonly to: readonly string[] | null };

function firstPositions({ positions, setting }: Proceedings, topic: string, question?: string): TranscriptEntry[] {
  const camps = groupBy(buildSides(positions.first, topic), ([, option]) => option);
  const items = [...camps].map(
    ([option, camp]) => `${optionName(setting, topic, option)}: ${list(camp.map(([actor]) => actor))}`,
  );
  return items.length > 0
    ? [{ kind: "note", text: `${question ? `${question} ` : ""}First positions, sealed before anyone spoke:`, items }]
    : [];
}

function chairEntries(
  proceedings: Proceedings,
  event: ConferenceEventByType<"chaired">,
  opensDrafting: boolean,
): TranscriptEntry[] {
  const { move, actor, text, wording } = event;
  const { setting } = proceedings;
  const direction = move.kind === "provoke" ? `in the chair, calls on ${move.target} to object` : "in the chair";
  const said: TranscriptEntry[] = text
    ? [{ kind: "said", speaker: actor, text, direction, mark: WORDING_MARKS[wording] }]
    : [];
  // A template gives the exact positions and terms. A model may word them loosely, so a note follows it.
  const exact = WORDING_MARKS[wording] !== undefined && text !== "";
  if (move.kind === "introduce") {
    return [
      { kind: "part", text: getQuestion(setting, move.topic) },
      ...said,
      ...(exact ? [] : firstPositions(proceedings, move.topic)),
    ];
  }
  const firsts =
    opensDrafting && setting.agenda === "together"
      ? setting.topics.flatMap(({ id }) => firstPositions(proceedings, id, getQuestion(setting, id)))
      : [];
  if (move.kind === "bargain")
    return opensDrafting ? [...firsts, { kind: "part", text: "Offers and counter-offers" }] : [];
  if (!("package" in move)) return said;
  const terms: TranscriptEntry[] = exact
    ? []
    : [{ kind: "note", text: `On the table: ${termNames(setting, listTerms(move.package))}.` }];
  const part = move.kind === "put" ? "The vote" : opensDrafting && "The chair’s draft";
  return [...firsts, ...(part ? [{ kind: "part", text: part } as const] : []), ...said, ...terms];
}

function voteEntry(
  { setting }: Proceedings,
  votes: readonly (ConferenceEventByType<"polled"> | ConferenceEventByType<"voted">)[],
): TranscriptEntry {
  const ayes = votes.filter((vote) => vote.accepts).map((vote) => vote.actor);
  const noes = votes
    .filter((vote) => !vote.accepts)
    .map((vote) => {
      if (vote.unanswered) return `No usable answer, which counts as against: ${vote.actor}`;
      const changes = vote.type === "polled" && vote.instead ? changesFrom(vote.package, vote.instead) : [];
      return `Against: ${vote.actor}${changes.length > 0 ? `, who would sign with ${termNames(setting, changes)}` : ""}`;
    });
  return {
    kind: "note",
    text: `${votes[0]?.type === "polled" ? "Straw vote" : "Ratification"}: ${ayes.length} for, ${noes.length} against.`,
    items: [...(ayes.length > 0 ? [`For: ${list(ayes)}`] : []), ...noes],
  };
}

export function listScript(proceedings: Proceedings): TranscriptEntry[] {
  const { log, setting } = proceedings;
  const speeches = new Map(proceedings.speeches.map((speech) => [speech.seq, speech]));
  const firstDraft = log.find((event) => event.type === "chaired" && ["draft", "bargain"].includes(event.move.kind));

  function entriesOf(event: ConferenceLogEvent): TranscriptEntry[] {
    const speech = speeches.get(event.seq);
    if (speech) {
      const { actor, text, wording } = speech;
      const cites = "point" in speech.move ? speech.move.point?.cites : undefined;
      const direction = describeDirection(setting, speech) + (cites ? `, citing ${cites}` : "");
      return [{ kind: "said", speaker: actor, text, direction, mark: WORDING_MARKS[wording], speech }];
    }
    switch (event.type) {
      case "chaired":
        return chairEntries(proceedings, event, event === firstDraft);
      case "round":
        return event.topic === null ? [] : [{ kind: "round", text: `Round ${event.round}` }];
      case "recessed":
        return [{ kind: "note", text: `${list(event.members)} withdraw to caucus in private.` }];
      case "caucused":
        return [{ kind: "caucus", speaker: event.actor, text: event.text }];
      case "injected":
        return [{ kind: "news", text: event.point.text, to: event.audience === "all" ? null : event.audience }];
      case "counted":
        return [{ kind: "note", text: writeAnswer(proceedings).headline }];
      default:
        return [];
    }
  }

  const script: TranscriptEntry[] = [];
  let votes: (ConferenceEventByType<"polled"> | ConferenceEventByType<"voted">)[] = [];
  for (const event of log) {
    if (event.type === "polled" || event.type === "voted") votes.push(event);
    const entries = entriesOf(event);
    if (votes.length > 0 && (entries.length > 0 || event === log.at(-1))) {
      script.push(voteEntry(proceedings, votes));
      votes = [];
    }
    script.push(...entries);
  }
  return script;
}
