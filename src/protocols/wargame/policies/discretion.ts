import type { Document } from "../../../core/document.js";
import { createLeakTest, type Discretion } from "../../../mind/discretion.js";
import { splitSentences } from "../../../mind/text.js";
import { listClaims, type MemberSeat } from "./seat.js";

function listPublicTexts({ setting, round, teamState }: MemberSeat): string[] {
  const open = [...teamState.actions, ...teamState.theirs].filter(({ visibility }) => visibility === "public");
  return [
    setting.situation,
    round.text ?? "",
    ...setting.teams.flatMap(({ name, stance, members }) => [name, stance, ...members]),
    ...open.map(({ text }) => text),
  ];
}

function toDocument(texts: readonly string[]): Document {
  return { name: "", passages: texts.map((text) => ({ text })) };
}

/** Inside its team, an actor keeps only its own secrets. */
export function getTalkDiscretion(seat: MemberSeat): Discretion {
  const { actor } = seat.mind;
  const { papers, actions, chronicle } = seat.teamState;
  const texts = [...papers.objectives, ...actions, ...chronicle, ...listClaims(actor), ...(actor.statements ?? [])];
  const sayable = [...listPublicTexts(seat), papers.brief ?? "", actor.stance, ...texts.map(({ text }) => text)];
  return { unsayable: actor.secrets ?? [], sayable: sayable.join("\n") };
}

/** An order that other teams may see acts on the team's brief and private news, and must not quote them. */
export function getOrderDiscretion(seat: MemberSeat): Discretion {
  const { papers, confidential } = seat.teamState;
  return {
    unsayable: seat.mind.actor.secrets ?? [],
    documents: [toDocument([papers.brief ?? "", ...confidential])],
    sayable: listPublicTexts(seat).join("\n"),
  };
}

/** To another team, it also keeps the brief, private news, hidden actions and the team's own talk. */
export function getMessageDiscretion(seat: MemberSeat): Discretion {
  const { papers, confidential, actions } = seat.teamState;
  const kept = [papers.brief ?? "", ...confidential].flatMap(splitSentences);
  const hidden = actions.filter(({ visibility }) => visibility !== "public");
  const inside = [...hidden, ...listClaims(seat.mind.actor), ...seat.teamRound.remarks];
  return {
    unsayable: [...(seat.mind.actor.secrets ?? []), ...kept],
    documents: [toDocument(inside.map(({ text }) => text))],
    sayable: listPublicTexts(seat).join("\n"),
  };
}

/** Any demand shows something of what a team wants, so its objectives are kept by their wording and not by their meaning. */
export function quotesObjective(text: string, seat: MemberSeat): boolean {
  const unsayable = seat.teamState.papers.objectives.map((objective) => objective.text);
  return createLeakTest({ unsayable, sayable: listPublicTexts(seat).join("\n") }, { plainOnly: true })(text);
}
