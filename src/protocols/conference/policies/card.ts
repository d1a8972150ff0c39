import type { Mind } from "../../../mind/mind.js";
import type { Room } from "../rules/room.js";

const STANCES_SHOWN = 12;

export function writeSection(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`${title}:\n${lines.map((line) => `- ${line}`).join("\n")}`] : [];
}

/** What an actor may say of itself and the meeting. It never changes in a run, so providers can cache it. */
export function writeCard({ actor }: Mind, { setting }: Room): string {
  const others = setting.seats.filter(({ name }) => name !== actor.name);
  return [
    `You are ${actor.name}, at "${setting.title}". ${setting.situation}`,
    `Your stance: ${actor.stance}${actor.style ? `\nYour manner: ${actor.style}` : ""}`,
    ...writeSection(
      "You have said before (the only words you may quote)",
      (actor.statements ?? []).map(({ text }) => text),
    ),
    ...writeSection(
      "The others",
      others.map(({ name, stance }) => (others.length > STANCES_SHOWN ? name : `${name}: ${stance}`)),
    ),
  ].join("\n\n");
}
