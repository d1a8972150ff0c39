import { z } from "zod";
import { withinMandate } from "../../../mind/mandate.js";
import type { Point, Term } from "../../../mind/topic.js";
import type { MoveDefinition, Speaker, Written } from "./definition.js";
import type { Package } from "./move.js";
import { changesFrom } from "./move.js";
import { listed } from "./phrase.js";
import { buildPoint, FILLER, findTerm } from "./read.js";

export const offerFields = { changes: z.array(z.string()).catch([]) };

/** Refuses the draft, and names a package that the speaker would sign. In direct talks that becomes the draft. */
export interface OfferMove {
  readonly kind: "offer";
  readonly package: Package;
  /** How the package differs from the draft. With none, the move is a bare refusal. */
  readonly changes: readonly Term[];
  readonly point?: Point;
  /** The first offer of direct talks, which has no draft to refuse. */
  readonly opening?: true;
  /** Its model gave no usable answer, so whether the actor would agree is unknown. */
  readonly unanswered?: true;
}

export const offer: MoveDefinition<OfferMove, typeof offerFields> = {
  schema: offerFields,
  stages: {
    draft: {
      prompt: "offer (refuse the draft, and list in `changes`, as topic:option, what you need to sign)",
      menu: ["Name the terms that you want changed, and give your reason."],
    },
  },
  read(written, speaker) {
    const { draft } = speaker.talks;
    const refuses = written.kind === "offer" || (draft !== null && written.kind === "decline");
    // A yes that asks for changes is an offer too.
    if (!refuses && !(draft && saysYes(written))) return undefined;
    const asked = readChanges(written, speaker);
    const { offered, changes } = asked;
    // With a demand that cannot be read, nobody can say what the actor would sign.
    if (draft && (asked.unreadable || (refuses && changes.length === 0))) {
      return { kind: "offer", package: draft, changes: [] };
    }
    if (!changes[0]) return undefined;
    const made = buildPoint(written.point, speaker, changes[0], "for");
    return { kind: "offer", package: offered, changes, ...(!draft && { opening: true }), ...made };
  },
  breaksMandate: (actor, move) => move.changes.length > 0 && !withinMandate(actor, move.package),
  listUrged: ({ changes }) => changes,
  apply(talks, actor, move) {
    const { chair, seats } = talks.setting;
    if (chair.absent && seats.some(({ name, votes }) => name === actor && votes !== 0)) talks.draft = move.package;
  },
  temper: "gamble",
  noun: "counteroffer",
  say({ opening, changes, unanswered }, name) {
    if (unanswered) return "I have no answer on this draft yet.";
    const terms = listed(changes.map(name));
    if (opening) return `I propose ${terms}.`;
    return `I cannot sign this draft.${terms && ` I would sign it with ${terms}.`}`;
  },
  recount({ opening, changes, unanswered }, name) {
    if (unanswered) return "gave no answer on the draft";
    const terms = listed(changes.map(name));
    return opening ? `proposed ${terms}` : `refused the draft${terms && ` unless it has ${terms}`}`;
  },
  caption({ opening, changes, unanswered }) {
    if (unanswered) return "gives no answer on the draft";
    if (opening) return "makes the first offer";
    return changes.length > 0 ? "refuses the draft and offers another" : "refuses the draft";
  },
};

export function saysYes({ kind }: { readonly kind: string }): boolean {
  return kind === "endorse" || kind === "accept";
}

/** The package that a written move asks for, and whether it names any term that does not exist. */
export function readChanges(
  written: Written<typeof offerFields>,
  { talks, advised }: Speaker,
): { offered: Package; changes: Term[]; unreadable: boolean } {
  const named = written.changes.filter((name) => !FILLER.test(name));
  const asked = named.flatMap((name) => findTerm(talks, name) ?? []);
  const offered = {
    ...(talks.draft ?? advised),
    ...Object.fromEntries(asked.map((term) => [term.topic, term.option])),
  };
  return { offered, changes: changesFrom(talks.draft ?? {}, offered), unreadable: asked.length < named.length };
}
