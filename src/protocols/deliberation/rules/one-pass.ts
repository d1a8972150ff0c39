import type { Message } from "../../../core/model.js";
import type { StartingPosition } from "./events.js";

/** A whole debate as one line of reasoning. A student is trained to write this, and a pass is read back into it. */
export interface WrittenDebate {
  readonly perspectives: readonly { readonly role: string; readonly start: StartingPosition; readonly text: string }[];
  /** A correction is empty where there is none. */
  readonly challenges: readonly { readonly text: string; readonly correction: string }[];
  readonly recommendation: string;
  readonly reversal: string;
}

/** Students have been trained on these words and labels, so a change to either makes every student worse. */
const INSTRUCTION =
  'Debate the question, a line each: three advisers, as "Role (for):" or against, alternative, conditional; twice "Challenge:", a weakness, and its "Correction:"; then "Answer:" and "Reversal:".';

const LABEL =
  /^[\s\d.*#-]*(?:(?<part>challenge|correction|answer|reversal)(?: \d)?|(?<role>[^:]{1,80}?) \((?<start>for|against|alternative|conditional)\))\**:\**/i;

export function writeOnePassPrompt(question: string, roles: readonly string[]): Message[] {
  return [
    { role: "system", content: INSTRUCTION },
    { role: "user", content: roles.length > 0 ? `${question}\n\nAdvisers: ${roles.join(", ")}.` : question },
  ];
}

/** No text keeps a line break, so none can pass for another line. */
export function writeDebate({ perspectives, challenges, recommendation, reversal }: WrittenDebate): string {
  const lines = [
    ...perspectives.map(({ role, start, text }) => [`${role.replaceAll(":", "")} (${start})`, text]),
    ...challenges.flatMap(({ text, correction }) => [
      ["Challenge", text],
      ["Correction", correction],
    ]),
    ["Answer", recommendation],
    ["Reversal", reversal],
  ];
  return lines.flatMap(([label, text]) => (text ? `${label}: ${text}`.replace(/\s+/g, " ") : [])).join("\n");
}

/** A line with no label goes on from the one before. A reply with no label at all is taken for an answer. */
export function readDebate(reply: string): WrittenDebate {
  const parts: { part?: string; role?: string; start?: string; text: string }[] = [];
  for (const line of reply.split("\n")) {
    const [label, last] = [LABEL.exec(line), parts.at(-1)];
    if (label) parts.push({ ...label.groups, text: line.slice(label[0].length).trim() });
    else if (last) last.text = `${last.text} ${line.trim()}`.trim();
  }
  const said = parts.filter(({ text }) => text !== "").map((each) => ({ ...each, part: each.part?.toLowerCase() }));
  const findText = (name: string): string => said.find(({ part }) => part === name)?.text ?? "";
  return {
    perspectives: said.flatMap(({ role, start, text }) =>
      role && start ? { role: role.trim(), start: start.toLowerCase() as StartingPosition, text } : [],
    ),
    challenges: said.flatMap(({ part, text }, at) => {
      const next = said[at + 1];
      return part === "challenge" ? { text, correction: next?.part === "correction" ? next.text : "" } : [];
    }),
    recommendation: parts.length === 0 ? reply.trim() : findText("answer"),
    reversal: findText("reversal"),
  };
}
