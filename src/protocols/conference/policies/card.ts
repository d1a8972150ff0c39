import type { Mind } from "../../../mind/mind.js";
import type { Room } from "../rules/room.js";

const STANCES_SHOWN = 12;

export function writeSection(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`${title}:\n${lines.map((line) => `- ${line}`).join("\n")}`] : [];
}

function describeSelf({ stance, style, statements = [] }: Mind["actor"]): string[] {
  return [
    `Your stance: ${stance}${style ? `\nYour manner: ${style}` : ""}`,
    ...writeSection(
      "You have said before (the only words you may quote)",
      statements.map(({ text }) => text),
    ),
  ];
}

/** The part of a card that is the same for every actor. */
export function describeMeeting({ setting: { title, situation, seats } }: Room): string[] {
  const parties = seats.map(({ name, stance }) => (seats.length > STANCES_SHOWN + 1 ? name : `${name}: ${stance}`));
  return [`You play one party at "${title}". ${situation}`, ...writeSection("The parties", parties)];
}

/** The rest of a card, for an actor who has been told of the meeting. */
export function describeSeat({ actor }: Mind, { setting }: Room): string[] {
  return [`You are ${actor.name}, at "${setting.title}".`, ...describeSelf(actor)];
}

/** What an actor may say of itself and the meeting. It never changes in a run, so providers can cache it. */
export function writeCard({ actor }: Mind, { setting }: Room): string {
  const others = setting.seats.filter(({ name }) => name !== actor.name);
  return [
    `You are ${actor.name}, at "${setting.title}". ${setting.situation}`,
    ...describeSelf(actor),
    ...writeSection(
      "The others",
      others.map(({ name, stance }) => (others.length > STANCES_SHOWN ? name : `${name}: ${stance}`)),
    ),
  ].join("\n\n");
}
