import { groupBy } from "../../../../core/groups.js";
import { type Block, bullets, present, type Section } from "../../../../report/blocks.js";
import { renderMarkdown } from "../../../../report/markdown.js";
import { count, excerpt, list } from "../../../../report/prose.js";
import { changesFrom, listTerms } from "../../moves/move.js";
import {
  describeDirection,
  describeRule,
  getQuestion,
  quoteOption,
  quoteTerms,
  WORDING_MARKS,
} from "../findings/naming.js";
import { describeRunKind, writeAnswer } from "../findings/outcome.js";
import type { ConferenceEventByType, ConferenceLogEvent } from "../record/log.js";
import { getSides } from "../record/positions.js";
import type { Proceedings } from "../record/proceedings.js";
import type { ReportedSpeech } from "../record/speeches.js";

type VoteEvent = ConferenceEventByType<"polled" | "voted">;

/** The page shows more about each speech than transcript.md does, and its headings are one level lower. */
type TranscriptPlace = "page" | "file";

/** A model may paraphrase a secret, which no search would catch, so the reasons of a model with secrets are left out. */
function findReason({ scenario }: Proceedings, { actor, choice }: ReportedSpeech): string | undefined {
  const hasSecrets = scenario.actors.some(({ name, secrets = [] }) => name === actor && secrets.length > 0);
  return choice && !(hasSecrets && choice.by === "model") ? excerpt(choice.reason, 400) : undefined;
}

function buildSpeech(proceedings: Proceedings, speech: ReportedSpeech, place: TranscriptPlace): Block {
  const { actor, text, wording, move, number } = speech;
  const cites = "point" in move ? move.point?.cites : undefined;
  const reason = place === "page" && findReason(proceedings, speech);
  return {
    kind: "speech",
    speaker: actor,
    text,
    number,
    direction: describeDirection(proceedings.setting, speech) + (cites ? `, citing ${cites}` : ""),
    warning: place === "page" && wording === "retry" ? "second attempt" : WORDING_MARKS[wording],
    footnote: reason ? `Private reason: ${reason}` : undefined,
  };
}

function noteFirstPositions({ positions, setting }: Proceedings, topic: string, question?: string): Block[] {
  const camps = groupBy(getSides(positions.first, topic), ([, option]) => option);
  const items = [...camps].map(
    ([option, camp]) => `${quoteOption(setting, topic, option)}: ${list(camp.map(([actor]) => actor))}`,
  );
  return items.length > 0
    ? [{ kind: "note", text: `${question ? `${question} ` : ""}First positions, sealed before anyone spoke:`, items }]
    : [];
}

function buildChairTurn(
  proceedings: Proceedings,
  event: ConferenceEventByType<"chaired">,
  opensDrafting: boolean,
  level: 2 | 3,
): Block[] {
  const { move, actor, text, wording } = event;
  const { setting } = proceedings;
  const direction = move.kind === "provoke" ? `in the chair, calls on ${move.target} to object` : "in the chair";
  const said: Block[] = text
    ? [{ kind: "speech", speaker: actor, text, direction, warning: WORDING_MARKS[wording] }]
    : [];
  // A model may word the positions and terms loosely, so a note with the exact ones follows. A template is exact.
  const exact = WORDING_MARKS[wording] !== undefined && text !== "";
  if (move.kind === "introduce") {
    return [
      { kind: "heading", level, text: getQuestion(setting, move.topic) },
      ...said,
      ...(exact ? [] : noteFirstPositions(proceedings, move.topic)),
    ];
  }
  const firsts =
    opensDrafting && setting.agenda === "together"
      ? setting.topics.flatMap(({ id }) => noteFirstPositions(proceedings, id, getQuestion(setting, id)))
      : [];
  if (move.kind === "bargain")
    return opensDrafting ? [...firsts, { kind: "heading", level, text: "Offers and counter-offers" }] : [];
  if (!("package" in move)) return said;
  const terms: Block[] = exact
    ? []
    : [{ kind: "note", text: `On the table: ${quoteTerms(setting, listTerms(move.package))}.` }];
  const part = move.kind === "put" ? "The vote" : opensDrafting && "The chair’s draft";
  return [...firsts, ...(part ? [{ kind: "heading", level, text: part } as const] : []), ...said, ...terms];
}

function noteVotes({ setting }: Proceedings, votes: readonly VoteEvent[]): Block {
  const ayes = votes.filter((vote) => vote.accepts).map((vote) => vote.actor);
  const noes = votes
    .filter((vote) => !vote.accepts)
    .map((vote) => {
      if (vote.unanswered) return `No usable answer, which counts as against: ${vote.actor}`;
      const changes = vote.type === "polled" && vote.instead ? changesFrom(vote.package, vote.instead) : [];
      return `Against: ${vote.actor}${changes.length > 0 ? `, who would sign with ${quoteTerms(setting, changes)}` : ""}`;
    });
  return {
    kind: "note",
    text: `${votes[0]?.type === "polled" ? "Straw vote" : "Ratification"}: ${ayes.length} for, ${noes.length} against.`,
    items: [...(ayes.length > 0 ? [`For: ${list(ayes)}`] : []), ...noes],
  };
}

function buildProceedings(proceedings: Proceedings, place: TranscriptPlace): Block[] {
  const { log } = proceedings;
  const [partLevel, roundLevel] = place === "page" ? ([3, 4] as const) : ([2, 3] as const);
  const speeches = new Map(proceedings.speeches.map((speech) => [speech.seq, speech]));
  const firstDraft = log.find((event) => event.type === "chaired" && ["draft", "bargain"].includes(event.move.kind));

  const notePrivately = (label: string, words: string): Block[] =>
    place === "page" ? [{ kind: "note", text: [{ strong: label }, ` ${words}`], private: true }] : [];

  function buildEvent(event: ConferenceLogEvent): Block[] {
    const speech = speeches.get(event.seq);
    if (speech) return [buildSpeech(proceedings, speech, place)];
    switch (event.type) {
      case "chaired":
        return buildChairTurn(proceedings, event, event === firstDraft, partLevel);
      case "round":
        return event.topic === null ? [] : [{ kind: "heading", level: roundLevel, text: `Round ${event.round}` }];
      case "recessed":
        return [{ kind: "note", text: `${list(event.members)} withdraw to caucus in private.` }];
      case "caucused":
        return notePrivately(`${event.actor}, in private:`, event.text);
      case "injected":
        if (event.audience !== "all")
          return notePrivately(`Private news, seen only by ${list(event.audience)}:`, event.point.text);
        return [{ kind: "note", text: [{ strong: "News:" }, ` ${event.point.text}`] }];
      case "counted":
        return [{ kind: "note", text: writeAnswer(proceedings).headline }];
      default:
        return [];
    }
  }

  const blocks: Block[] = [];
  let votes: VoteEvent[] = [];
  for (const event of log) {
    if (event.type === "polled" || event.type === "voted") votes.push(event);
    const entries = buildEvent(event);
    if (votes.length > 0 && (entries.length > 0 || event === log.at(-1))) {
      blocks.push(noteVotes(proceedings, votes));
      votes = [];
    }
    blocks.push(...entries);
  }
  return blocks;
}

export function buildTranscriptSection(proceedings: Proceedings): Section {
  const { speeches } = proceedings;
  const heading =
    speeches.length > 0 ? `${count(speeches.length, "speech", "speeches")}, unedited` : "Nobody has spoken";
  return { id: "transcript", kicker: "Transcript", heading, blocks: buildProceedings(proceedings, "page") };
}

/** transcript.md: what was said in the room. `stop` says why the run is unfinished, if it is. */
export function writeTranscript(proceedings: Proceedings, stop?: string): string {
  const { setting } = proceedings;
  const chair = setting.chair.absent ? "Direct talks, with no chair" : `In the chair: ${setting.chair.name}`;
  const blocks: Block[] = [
    { kind: "text", text: [{ emphasis: describeRunKind(proceedings) }] },
    { kind: "text", text: setting.situation },
    { kind: "text", text: `${chair}. A deal needs ${describeRule(setting)}. At the table:` },
    bullets(setting.seats.map(({ name, stance }) => `${name}: ${stance}`)),
    ...buildProceedings(proceedings, "file"),
    ...present(stop !== undefined && { kind: "note", text: `The record ends here. ${stop}` }),
  ];
  return renderMarkdown({ title: `${setting.title}: transcript`, sharing: "shareable", blocks });
}
