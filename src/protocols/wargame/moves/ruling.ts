import { z } from "zod";
import type { Quotation } from "../../../core/document.js";
import type { Order, Ruled, UmpireAppointed, WargameEvent } from "../rules/events.js";
import { listMembers } from "../rules/opening.js";
import { required, type Wargame } from "../rules/state.js";
import { roundFigure } from "../rules/world.js";
import type { Action, Effect } from "../scenario/schema.js";

/** The umpire rules in these words, and code supplies the numbers that they stand for. */
export const ODDS = { remote: 0.1, unlikely: 0.3, even: 0.5, likely: 0.7, "almost certain": 0.9 };
export const SIZES = { "falls sharply": -1, falls: -0.5, rises: 0.5, "rises sharply": 1 };

/** The chance that each other team finds out a covert order that is not listed. */
const DETECTION = 0.3;

export const listKeys = <T extends object>(table: T) => Object.keys(table) as [keyof T & string];

export const rulingSchema = z.object({
  reason: z.string(),
  asSevereAs: z.string(),
  chance: z.enum(listKeys(ODDS)),
  covert: z.boolean(),
  effects: z.array(z.object({ variable: z.string(), change: z.enum(listKeys(SIZES)) })),
});

export type UmpireRuling = z.infer<typeof rulingSchema>;

/** No unlisted order moves a variable further than the strongest listed action does, or a tenth of its range. */
function listEffects({ actions, variables }: UmpireAppointed, ruled: UmpireRuling["effects"]): Effect[] {
  return variables.flatMap(({ key, id, team, min, max }): Effect[] => {
    const change = ruled.find(({ variable }) => variable.trim().toLowerCase() === key.toLowerCase())?.change;
    if (!change) return [];
    const listed = actions.flatMap(({ effects }) =>
      effects.filter((each) => each.variable === id && each.how === "add"),
    );
    const step = Math.max(0, ...listed.map(({ by }) => Math.abs(by))) || (max - min) / 10;
    return [{ variable: id, of: team, how: "add", by: roundFigure(step * SIZES[change]) }];
  });
}

/** The listed action that the ruling likens the order to. A ruling is legal only if there is one. */
export function findPrecedent({ actions }: UmpireAppointed, { asSevereAs }: UmpireRuling): Action | undefined {
  return actions.find(({ id }) => id === asSevereAs.split(":")[0]?.trim());
}

/** Fixes the odds and effects of an unlisted order. One that could not be judged has no effect, and counts as the most severe. */
export function applyRuling(
  view: Wargame,
  team: string,
  order: Order,
  ruling: UmpireRuling | null | undefined,
  by: Ruled["by"],
  cites?: readonly Quotation[],
): WargameEvent[] {
  const rules = required(view.rules, "rules");
  const setting = required(view.setting, "setting");
  const { umpire } = setting;
  const audience = [...listMembers(setting, [team]), umpire];
  const precedent = ruling ? findPrecedent(rules, ruling) : undefined;
  const action: Action = {
    id: order.action,
    text: order.text,
    teams: [team],
    severity: precedent?.severity ?? Math.max(...rules.actions.map(({ severity }) => severity)),
    odds: ruling ? ODDS[ruling.chance] : 0,
    // An order that nobody could judge may have been meant as a secret.
    visibility: ruling?.covert === false ? "public" : "covert",
    detection: ruling?.covert ? DETECTION : 0,
    targeted: order.target !== undefined,
    once: false,
    effects: listEffects(rules, ruling?.effects ?? []),
    failure: [],
    cases: [],
    excludes: [],
    requires: [],
  };
  return [
    { type: "ruled", audience, team, action, by },
    ...(ruling
      ? [
          {
            type: "reasoned",
            audience: [umpire],
            team,
            action: action.id,
            text: ruling.reason,
            ...(cites && { cites }),
          } as const,
        ]
      : []),
  ];
}
