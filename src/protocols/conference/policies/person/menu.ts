import { findNames, isPass, namesOnly, yesOrNo } from "../../../../mind/person.js";
import { MOVES } from "../../moves/index.js";
import { saidBy } from "../../moves/talks.js";
import type { Room } from "../../rules/room.js";
import { type Meaning, TALK } from "./meaning.js";
import { bareTerms, findTerms, makesPoint } from "./terms.js";

const KEYWORD = /^([^:]+):\s*(.*)$/su;
const NEW_OPTION = /^new option\s*:\s*(.+?)(?:[.;](?:\s+|$)(.*))?$/isu;
const BACKING = /^(?:(?<name>[^,]+),\s*)?I (?:will )?back (?<give>.+?)(?: if you back (?<get>.+))?$/isu;
const AGREEING = /^I agree with (.+)$/isu;
const REASON = /\.\s|,?\s(?:since|because)\s/i;

export function listOthers({ setting }: Room, actor: string): string[] {
  return setting.seats.map(({ name }) => name).filter((name) => name !== actor);
}

/** The one actor whom a text names, if it says nothing else. */
function findBareName(text: string, names: readonly string[]): string | undefined {
  const found = namesOnly(text, [], names) ? findNames(text, names) : [];
  return found.length === 1 ? found[0] : undefined;
}

function readKeyword(typed: string, room: Room, others: readonly string[]): Meaning | undefined {
  const [, newOption, point = ""] = NEW_OPTION.exec(typed) ?? [];
  if (newOption !== undefined) {
    const option = room.round.topic ?? room.topics.find(({ closed }) => !closed)?.id;
    return { ...TALK, others: [{ kind: "argue", option, newOption, point }] };
  }
  const [, keyword = "", words = ""] = KEYWORD.exec(typed) ?? [];
  const [kind] = Object.entries(MOVES).find(([, move]) => move.keyword === keyword.trim().toLowerCase()) ?? [];
  const target = findNames(words, others)[0] ?? (others.length === 1 ? others[0] : undefined);
  return kind ? { ...TALK, aloud: words, others: [{ kind, point: words, target }] } : undefined;
}

function readPosition(text: string, room: Room, others: readonly string[]): Meaning | undefined {
  const topic = room.round.topic ?? "";
  const ally = findBareName(AGREEING.exec(text)?.[1] ?? "", others);
  const theirs = ally && saidBy(room, ally, topic);
  if (theirs) return { ...TALK, target: ally, offered: [{ topic, option: theirs }] };

  const { name, give = text, get } = BACKING.exec(text)?.groups ?? {};
  const target = name === undefined ? undefined : findBareName(name, others);
  const [offered = [], required = []] = [give, get ?? ""].map((each) => bareTerms(each, room.topics));
  const isWhole = offered.length > 0 && (get === undefined || required.length > 0) && (name === undefined || target);
  return isWhole ? { ...TALK, offered, required, target } : undefined;
}

/**
 * Reads an entry that is exactly one of the menu's forms, and gives undefined for any other. A reason after a form
 * could hide a condition, so `takesReason` is only for when there is no model to read it.
 */
export function readForm(typed: string, actor: string, room: Room, takesReason: boolean): Meaning | string | undefined {
  const others = listOthers(room, actor);
  const accepts = yesOrNo(typed);
  const position = readPosition(typed, room, others);
  // "No" and "none" may be the names of options too.
  if (accepts !== undefined && !(position && room.round.topic !== null)) return { ...TALK, accepts };
  if (isPass(typed)) return { ...TALK, passes: true };
  const [first = ""] = typed.split(REASON);
  const hasReason = takesReason && (BACKING.test(first) || AGREEING.test(first));
  const form =
    readKeyword(typed, room, others) ?? position ?? (hasReason ? readPosition(first, room, others) : undefined);
  if (form) return form;
  const target = findBareName(typed, others);
  if (target) return { ...TALK, target };
  return takesReason && !makesPoint(typed, room) ? findTerms(typed, room.topics).problem : undefined;
}
