import type { SeatDebrief } from "../core/board.js";
import type { Coaching, MistakeNote, SeatOutcome, TurnNote } from "../core/coaching.js";
import { SHARING_NOTICES } from "../core/sharing.js";
import { type Block, bullets, heading, mainHeading, text } from "./blocks.js";
import { renderMarkdown } from "./markdown.js";
import { figure, percent } from "./prose.js";
import { renderLines } from "./terminal.js";

type AnyNote = TurnNote<string> & Partial<Omit<MistakeNote, "kind">>;

/** A turn with several notes is quoted only in the first. */
function listNoteBlocks(note: AnyNote, at: number, all: readonly AnyNote[]): Block[] {
  const { turn, title, cost, quotation, comment, theirNotes, betterWords, verdict } = note;
  const isQuoted = all[at - 1]?.turn === turn && all[at - 1]?.quotation === quotation;
  return [
    heading(`Turn ${turn}. ${title}${cost ? ` (up to ${figure(cost)} points)` : ""}`),
    ...(isQuoted ? [] : [{ kind: "quote", text: quotation, source: "you" } as const]),
    text(comment),
    ...(isQuoted ? [] : theirNotes).map(({ actor, text: noted }) =>
      text([{ strong: `${actor}, in private:` }, ` ${noted}`]),
    ),
    ...(betterWords ? [text([{ strong: "Try instead:" }, ` “${betterWords}”`])] : []),
    ...(verdict ? [text([{ emphasis: verdict }])] : []),
  ];
}

function compareTries({ earlier, outcome }: Coaching): Block[] {
  if (!earlier) return [];
  const show = (value: number | null, format = figure): string => (value === null ? "unknown" : format(value));
  const toRow = (name: string, { deal, worth, share }: SeatOutcome): string[] => [
    name,
    show(worth),
    show(share, percent),
    deal ?? "No deal",
  ];
  return [
    mainHeading(`You tried again from turn ${earlier.turn}`),
    {
      kind: "table",
      columns: ["Try", "Worth to you", "Of what was possible", "Terms"],
      rows: [toRow("Before", earlier.outcome), toRow("Now", outcome)],
    },
  ];
}

function listCoachingBlocks(coaching: Coaching): Block[] {
  const { headline, mistakes, strengths } = coaching;
  const group = (title: string, notes: readonly TurnNote<string>[]): Block[] =>
    notes.length > 0 ? [mainHeading(title), ...notes.flatMap(listNoteBlocks)] : [];
  const [leading, others] = [mistakes.filter(({ leads }) => leads), mistakes.filter(({ leads }) => !leads)];
  return [
    text(headline),
    ...compareTries(coaching),
    ...group("The turns that cost most", leading),
    ...group("What you did well", strengths),
    ...group("Also worth a look", others),
  ];
}

function listBlocks({ coaching, sections }: SeatDebrief): Block[] {
  return [
    ...(coaching ? listCoachingBlocks(coaching) : []),
    ...sections.flatMap((section) => [mainHeading(section.heading), bullets(section.lines)]),
  ];
}

/** The private debriefs, one after another. */
export function writePrivateDebriefs(debriefs: readonly SeatDebrief[]): string {
  const method = text([{ emphasis: "Every figure is in the scores of the scenario, and computed from the log." }]);
  return debriefs
    .map((debrief) => renderMarkdown({ ...debrief, sharing: "private", blocks: [method, ...listBlocks(debrief)] }))
    .join("\n");
}

export function listDebriefLines(debrief: SeatDebrief): string[] {
  return renderLines([mainHeading(debrief.title), text(SHARING_NOTICES.private), ...listBlocks(debrief)]);
}
