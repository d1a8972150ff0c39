import type { Cue } from "../../../../core/person.js";
import { isPass } from "../../../../mind/person.js";
import { splitWords } from "../../../../mind/text.js";
import { describeFacts, narrateFacts } from "../../moves/bulletin.js";
import { applyRuling, listKeys, ODDS, SIZES, type UmpireRuling } from "../../moves/ruling.js";
import type { UmpireAppointed, WargameEvent } from "../../rules/events.js";
import { required, type Wargame } from "../../rules/state.js";
import { describeOrder, formatAction } from "../../rules/words.js";

function describeTables(view: Wargame): Pick<Cue, "background" | "menu" | "brief"> {
  const { actions, variables } = required(view.rules, "rules");
  const { umpire, situation } = required(view.setting, "setting");
  return {
    brief: [`You are ${umpire}, and take no side. ${situation}`],
    background: variables.map(({ key, name }) => `- ${key}: ${name}, now ${view.world[key]}`),
    menu: actions
      .toSorted((a, b) => a.severity - b.severity)
      .map((each) => `- ${formatAction(each)} (severity ${each.severity})`),
  };
}

/** Reads "likely, like raid, covert, tension rises sharply". */
function readRuling(typed: string, { actions, variables }: UmpireAppointed): UmpireRuling | string {
  const plain = (text: string): string => splitWords(text).join(" ");
  const parts = typed.split(",").map(plain).filter(Boolean);
  const chance = listKeys(ODDS).find((each) => parts.includes(each));
  const precedent = actions.find(({ id }) => parts.includes(`like ${plain(id)}`));
  const effects = variables.flatMap(({ key }) =>
    listKeys(SIZES).flatMap((change) => (parts.includes(`${plain(key)} ${change}`) ? { variable: key, change } : [])),
  );
  if (!chance) return `Give its chance: ${listKeys(ODDS).join(", ")}.`;
  if (!precedent) return `Say which listed action it is as severe as, as in "like ${actions[0]?.id}".`;
  const known = [
    chance,
    `like ${plain(precedent.id)}`,
    "covert",
    ...effects.map((each) => `${plain(each.variable)} ${each.change}`),
  ];
  const stray = parts.find((part) => !known.includes(part));
  if (stray !== undefined)
    return `${JSON.stringify(stray)} is no part of a ruling. Give only its chance, "like" an action, "covert", and what rises or falls.`;
  return { reason: "A person ruled so.", asSevereAs: precedent.id, chance, covert: parts.includes("covert"), effects };
}

export function buildRulingCue(view: Wargame, team: string): Cue<WargameEvent> {
  const rules = required(view.rules, "rules");
  const orders = view.unruled.get(team) ?? [];
  return {
    ...describeTables(view),
    question: `${team} gives what is not listed: ${orders.map((order) => `“${describeOrder(order)}”`).join("; ")}. Rule on it.`,
    help: [
      `With commas between: its chance (${listKeys(ODDS).join(", ")}); "like" and the id of an action that is as severe; "covert", if it is; and each variable that ${listKeys(SIZES).join(", ")}.`,
      `For example: likely, like ${rules.actions[0]?.id}, ${rules.variables[0]?.key ?? "tension"} rises. Put a semicolon between the rulings on several orders.`,
    ],
    read(typed) {
      const read = typed.split(";").map((part) => readRuling(part, rules));
      const rulings = read.filter((each) => typeof each !== "string");
      const problem = read.find((each) => typeof each === "string");
      if (problem !== undefined) return problem;
      if (rulings.length !== orders.length) return `Give one ruling for each of the ${orders.length} orders.`;
      const events = orders.flatMap((order, at) => applyRuling(view, team, order, rulings[at], "person"));
      const terms = events.flatMap((event) => {
        if (event.type !== "ruled") return [];
        const { odds, severity, visibility, effects } = event.action;
        const changes = effects.map(({ variable, of, by }) => `${of ? `${of}.` : ""}${variable} by ${by}`);
        return `${Math.round(100 * odds)}% to succeed, severity ${severity}, ${visibility}; changes ${changes.join(", ") || "nothing"}.`;
      });
      return [{ words: terms.join(" "), events }];
    },
  };
}

export function buildBulletinCue(view: Wargame): Cue<WargameEvent> {
  const facts = describeFacts(view);
  return {
    ...describeTables(view),
    question: `Write the round's bulletin, or pass. ${facts}`,
    help: ["A bulletin goes into the record, and changes nothing in the game."],
    read: (text) => [
      isPass(text)
        ? { words: "The bare facts go on record.", events: [narrateFacts(view)] }
        : { words: "That is the bulletin.", events: [{ type: "narrated", text, wording: "person" }] },
    ],
  };
}
