import { type Block, bullets, present, type Section } from "../../../../report/blocks.js";
import { renderMarkdown } from "../../../../report/markdown.js";
import { count, list } from "../../../../report/prose.js";
import { listTerms } from "../../moves/move.js";
import { describeRule, quoteTerms } from "../findings/naming.js";
import { describeRunKind, writeAnswer } from "../findings/outcome.js";
import { readThoughts } from "../findings/thoughts.js";
import type { ConferenceLogEvent } from "../record/log.js";
import type { Proceedings } from "../record/proceedings.js";
import { buildChairTurn, type ChairPlace } from "./chair.js";
import { buildPrivateEvent, buildReflectionSections, buildThought } from "./private.js";
import { buildSpeech, buildVoteSpeech, noteVotes, UNSOURCED_MARK, type VoteEvent } from "./speech.js";

/** The page shows more about each speech than transcript.md does, and its headings are one level lower. */
type TranscriptPlace = "page" | "file";

function buildProceedings(proceedings: Proceedings, place: TranscriptPlace): Block[] {
  const { log, sharing } = proceedings;
  const [level, roundLevel] = place === "page" ? ([3, 4] as const) : ([2, 3] as const);
  const speeches = new Map(proceedings.speeches.map((speech) => [speech.seq, speech]));
  const firstDraft = log.find((event) => event.type === "chaired" && ["draft", "bargain"].includes(event.move.kind));
  let earlier: ChairPlace["earlier"];
  // A chair who plans its rounds marks them by what it says.
  let isPlanned = false;

  function buildEvent(event: ConferenceLogEvent): Block[] {
    const speech = speeches.get(event.seq);
    if (speech) {
      const showsReason = (place === "page" || sharing === "private") && !readThoughts(log).get(event.seq)?.notes;
      return buildSpeech(proceedings, speech, showsReason);
    }
    switch (event.type) {
      case "chaired": {
        const turn = buildChairTurn(proceedings, event, { opensDrafting: event === firstDraft, earlier, level });
        isPlanned = "plan" in event.move;
        if ("package" in event.move) earlier = event.move;
        return turn;
      }
      case "opened": {
        const { setting } = proceedings;
        return present(
          setting.proposal && {
            kind: "note",
            text: `Proposed before the meeting: ${quoteTerms(setting, listTerms(setting.proposal))}.`,
          },
        );
      }
      case "round":
        return event.topic === null || isPlanned
          ? []
          : [{ kind: "heading", level: roundLevel, text: `Round ${event.round}` }];
      case "recessed":
        return [{ kind: "note", text: `${list(event.members)} withdraw to caucus in private.` }];
      case "injected":
        if (event.audience !== "all") return buildPrivateEvent(proceedings, event);
        return [{ kind: "note", text: [{ strong: "News:" }, ` ${event.point.text}`] }];
      case "polled":
      case "voted":
        return buildVoteSpeech(event);
      case "counted":
        return [{ kind: "note", text: writeAnswer(proceedings).headline }];
      default:
        return buildPrivateEvent(proceedings, event);
    }
  }

  const blocks: Block[] = [];
  let votes: VoteEvent[] = [];
  function countVotes(attached: readonly string[] = []): void {
    if (votes.length > 0) blocks.push(noteVotes(proceedings, votes, attached));
    votes = [];
  }
  for (const event of log) {
    const attached = earlier?.riders;
    const entries = [...buildEvent(event), ...buildThought(proceedings, event)];
    if (event.type === "polled" || event.type === "voted") votes.push(event);
    else if (entries.length > 0) countVotes(attached);
    blocks.push(...entries);
  }
  countVotes(earlier?.riders);
  return blocks;
}

function explainMarks({ speeches }: Proceedings): Block[] {
  const text = `${UNSOURCED_MARK} marks a claim or a sum that code could not trace to a source. The room was not told.`;
  return present(speeches.some(({ unsourced }) => unsourced) && { kind: "aside", text: [{ emphasis: text }] });
}

export function buildTranscriptSection(proceedings: Proceedings): Section {
  const { speeches } = proceedings;
  const heading =
    speeches.length > 0 ? `${count(speeches.length, "speech", "speeches")}, unedited` : "Nobody has spoken";
  const blocks = [...explainMarks(proceedings), ...buildProceedings(proceedings, "page")];
  return { id: "transcript", kicker: "Transcript", heading, blocks };
}

/** transcript.md. The proceedings decide whether it is the public or the private one. `stop` says why the run is unfinished, if it is. */
export function writeTranscript(proceedings: Proceedings, stop?: string): string {
  const { setting, sharing } = proceedings;
  const chair = setting.chair.absent ? "Direct talks, with no chair" : `In the chair: ${setting.chair.name}`;
  const blocks: Block[] = [
    { kind: "text", text: [{ emphasis: describeRunKind(proceedings) }] },
    { kind: "text", text: setting.situation },
    { kind: "text", text: `${chair}. A deal needs ${describeRule(setting)}. At the table:` },
    bullets(setting.seats.map(({ name, stance }) => `${name}: ${stance}`)),
    ...explainMarks(proceedings),
    ...buildProceedings(proceedings, "file"),
    ...buildReflectionSections(proceedings).flatMap(({ heading, blocks }): Block[] => [
      { kind: "heading", level: 2, text: heading },
      ...blocks,
    ]),
    ...present(stop !== undefined && { kind: "note", text: `The record ends here. ${stop}` }),
  ];
  const title = `${setting.title}: ${sharing === "private" ? "private transcript" : "transcript"}`;
  return renderMarkdown({ title, sharing, blocks });
}
