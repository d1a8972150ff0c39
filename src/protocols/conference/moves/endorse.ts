import { withinMandate } from "../../../mind/mandate.js";
import type { Term } from "../../../mind/topic.js";
import { type MoveDefinition, textField } from "./definition.js";
import type { Package } from "./move.js";
import { offerFields, readChanges, saysYes } from "./offer.js";
import { findTerm } from "./read.js";
import { explainBrokenTotals } from "./totals.js";

const fields = { give: textField, get: textField, ...offerFields };

/** Backs the draft, and may name the term that costs the speaker (`give`) and the one that makes up for it (`get`). */
export interface EndorseMove {
  readonly kind: "endorse";
  readonly package: Package;
  readonly riders?: readonly string[];
  readonly give?: Term;
  readonly get?: Term;
}

export const endorse: MoveDefinition<EndorseMove, typeof fields> = {
  schema: fields,
  stages: {
    draft: {
      prompt:
        "endorse: say that you would sign what is on the table as it stands. You may name the term that you `give` and the one that you `get`",
      menu: ["To accept or refuse what is on the table: yes, or no."],
    },
  },
  read(written, speaker) {
    const { draft } = speaker.talks;
    if (!draft || !saysYes(written)) return undefined;
    const { riders, isChanged, unreadable } = readChanges(written, speaker);
    if (unreadable || isChanged) return undefined;
    const [give, get] = [written.give, written.get]
      .map((name) => findTerm(speaker.talks, name))
      .map((term) => (term && draft[term.topic] === term.option ? term : undefined));
    return {
      kind: "endorse",
      package: draft,
      ...(riders.length > 0 && { riders }),
      ...(give && give.topic !== get?.topic && { give }),
      ...(get && { get }),
    };
  },
  forbid: (talks, _actor, move) => explainBrokenTotals(talks, move.package),
  breaksMandate: (actor, move) => !withinMandate(actor, move.package, move.riders),
  temper: "yield",
  noun: "endorsement",
  say({ give, get }, name) {
    if (give && get) return `I can sign this draft. I accept ${name(give)}, as long as it keeps ${name(get)}.`;
    return `I can sign this draft${get ? `, since it has ${name(get)}` : ""}.`;
  },
  recount: () => "backed the draft",
  caption: () => "endorses the draft",
};
