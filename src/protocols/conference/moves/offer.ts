import { z } from "zod";
import { withinMandate } from "../../../mind/mandate.js";
import type { Point, Term } from "../../../mind/topic.js";
import type { MoveDefinition, NameTerm, Speaker, Written } from "./definition.js";
import { changesFrom, type Package, sameRiders } from "./move.js";
import { listed } from "./phrase.js";
import { buildPoint, FILLER, findRider, findTerm } from "./read.js";
import { explainBrokenTotals } from "./totals.js";

export const offerFields = { changes: z.array(z.string()).catch([]) };

/** Refuses the draft, and names a package that the speaker would sign. In direct talks that becomes the draft. */
export interface OfferMove {
  readonly kind: "offer";
  readonly package: Package;
  /** How the package differs from the draft. With no change here or in its riders, the move is a bare refusal. */
  readonly changes: readonly Term[];
  /** The riders that it carries, and which of them the draft lacks (`gains`) or has besides (`drops`). */
  readonly riders?: readonly string[];
  readonly gains?: readonly string[];
  readonly drops?: readonly string[];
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
      prompt:
        "offer: in talks on whole packages, name the one that you would sign. `changes` lists how it differs from what is on the table: " +
        "topic:option for a term, +R1 to add a rider, -R1 to drop one. A first offer lists every topic. With no changes, it is a plain refusal",
      menu: ["To make an offer: the terms that you want changed, alone."],
    },
  },
  read(written, speaker) {
    const { draft } = speaker.talks;
    const refuses = written.kind === "offer" || (draft !== null && written.kind === "decline");
    // A yes that asks for changes is an offer too.
    if (!refuses && !(draft && saysYes(written))) return undefined;
    const asked = readChanges(written, speaker);
    const { offered, changes, riders, isChanged } = asked;
    // With a demand that cannot be read, nobody can say what the actor would sign.
    if (draft && (asked.unreadable || (refuses && !isChanged))) {
      return { kind: "offer", package: draft, changes: [] };
    }
    const { topics, attached } = speaker.talks;
    if (!isChanged || topics.some(({ id }) => offered[id] === undefined)) return undefined;
    const [gains, drops] = [
      riders.filter((id) => !attached.includes(id)),
      attached.filter((id) => !riders.includes(id)),
    ];
    return {
      ...{ kind: "offer", package: offered, changes, ...(!draft && { opening: true }) },
      ...(riders.length > 0 && { riders }),
      ...(gains.length > 0 && { gains }),
      ...(drops.length > 0 && { drops }),
      ...(changes[0] && buildPoint(written.point, speaker, changes[0], "for")),
    };
  },
  forbid: (talks, _actor, move) => (isCounteroffer(move) ? explainBrokenTotals(talks, move.package) : undefined),
  breaksMandate: (actor, move) => isCounteroffer(move) && !withinMandate(actor, move.package, move.riders),
  listUrged: ({ changes }) => changes,
  apply(talks, actor, move) {
    const { chair, seats } = talks.setting;
    if (!chair.absent || !isCounteroffer(move) || !seats.some(({ name, votes }) => name === actor && votes !== 0))
      return;
    talks.draft = move.package;
    talks.attached = move.riders ?? [];
  },
  temper: "gamble",
  noun: "counteroffer",
  say(move, name) {
    if (move.unanswered) return "I have no answer on this draft yet.";
    const terms = describeChanges(move, name);
    if (move.opening) return `I propose ${terms}.`;
    return `I cannot sign this draft.${terms && ` I would sign it with ${terms}.`}`;
  },
  recount(move, name) {
    if (move.unanswered) return "gave no answer on the draft";
    const terms = describeChanges(move, name);
    return move.opening ? `proposed ${terms}` : `refused the draft${terms && ` unless it has ${terms}`}`;
  },
  caption(move) {
    if (move.unanswered) return "gives no answer on the draft";
    if (move.opening) return "makes an opening offer";
    if (move.changes.length === 0 && move.gains && !move.drops) return `would sign with rider ${listed(move.gains)}`;
    return isCounteroffer(move) ? "refuses the draft and offers another" : "refuses the draft";
  },
};

/** Whether an offer names a package that its maker would sign, and is not a bare refusal. */
export function isCounteroffer({ changes, gains, drops }: OfferMove): boolean {
  return changes.length > 0 || gains !== undefined || drops !== undefined;
}

function describeChanges({ changes, gains = [], drops = [] }: OfferMove, name: NameTerm): string {
  return listed([...changes.map(name), ...gains.map((id) => `rider ${id}`), ...drops.map((id) => `no rider ${id}`)]);
}

export function saysYes({ kind }: { readonly kind: string }): boolean {
  return kind === "endorse" || kind === "accept";
}

/** The package that a written move asks for, and whether it names any term that does not exist. */
export function readChanges(
  written: Written<typeof offerFields>,
  { talks, advised, proposed = [] }: Speaker,
): { offered: Package; changes: Term[]; riders: string[]; isChanged: boolean; unreadable: boolean } {
  const named = written.changes.filter((name) => !FILLER.test(name) && !findRider(talks, name));
  const findRiders = (names: readonly string[]): string[] => names.flatMap((name) => findRider(talks, name) ?? []);
  const dropped = findRiders(written.changes.filter((name) => name.trim().startsWith("-")));
  const riders = [...new Set([...talks.attached, ...proposed, ...findRiders(written.changes)])].filter(
    (id) => !dropped.includes(id),
  );
  const asked = named.flatMap((name) => findTerm(talks, name) ?? []);
  const offered = {
    ...(talks.draft ?? advised),
    ...Object.fromEntries(asked.map((term) => [term.topic, term.option])),
  };
  const changes = changesFrom(talks.draft ?? {}, offered);
  const isChanged = changes.length > 0 || !sameRiders(riders, talks.attached);
  return { offered, changes, riders, isChanged, unreadable: asked.length < named.length };
}
