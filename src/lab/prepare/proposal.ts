import { z } from "zod";
import type { Findings, Terms } from "../../core/advice.js";
import { DissensusError } from "../../core/errors.js";
import { folded } from "../../core/names.js";
import type { Voice } from "../../core/voice.js";
import { suggestion } from "../../scenario/file/names.js";

const UNSAID = "unsaid";
const PAIR = /^\s*([^=]+?)\s*=\s*([^=]+?)\s*$/;
/** With more options than this a topic is a range, and a prompt gives only its ends. */
const MOST_LISTED = 20;

function refuseProposal(message: string, remedy: string): DissensusError {
  return new DissensusError("input.proposal", message, remedy);
}

export function createUnreadProposalError({ topics }: Findings): DissensusError {
  const example = topics.map(({ id, options }) => `${id}=${Object.keys(options)[0]}`).join("; ");
  return refuseProposal("The proposal could not be read as terms on the agenda.", `Give it as in: ${example}`);
}

/** Reads `price=90; term=long`. Null for a proposal in other words. */
export function parseProposal({ topics }: Findings, text: string): Terms | null {
  const pairs = text.split(/;|,(?=[^=,;]+=)/).map((part) => PAIR.exec(part));
  if (!pairs.every((pair) => pair !== null)) return null;
  const terms = pairs.map(([, name = "", typed = ""]) => {
    const topic = topics.find(({ id }) => folded(id) === folded(name));
    const ids = topics.map(({ id }) => id);
    if (!topic) throw refuseProposal(`"${name}" is not a topic.`, suggestion(name, ids));
    const option = Object.entries(topic.options).find((names) => names.map(folded).includes(folded(typed)));
    if (option) return [topic.id, option[0]];
    throw refuseProposal(
      `"${typed}" is not an option of "${topic.id}".`,
      suggestion(typed, Object.keys(topic.options)),
    );
  });
  return Object.fromEntries(terms);
}

/** The terms that a proposal in prose names. */
export async function readProposal(voice: Voice, { topics }: Findings, text: string): Promise<Terms> {
  const agenda = topics.map(({ id, question, options }) => {
    const all = Object.entries(options).map(([option, words]) => `${option} = ${words}`);
    return `${id}: ${question} ${all.length > MOST_LISTED ? `A number, such as ${all[0]}` : all.join("; ")}`;
  });
  const task = `For each topic, give the option nearest to the proposal, or "${UNSAID}" if it says nothing of that topic.`;
  const content = `${agenda.join("\n")}\n\nThe proposal: ${text}\n\n${task} Reply with one JSON object.`;
  const choices = topics.map(({ id, options }) => [id, z.enum([UNSAID, ...Object.keys(options)])] as const);
  const reply = await voice.sayObject(
    {
      purpose: "read proposal",
      messages: [{ role: "user", content }],
      maxTokens: 50 + 30 * topics.length,
      temperature: 0,
    },
    z.object(Object.fromEntries(choices)),
  );
  return Object.fromEntries(Object.entries(reply ?? {}).filter(([, option]) => option !== UNSAID));
}
