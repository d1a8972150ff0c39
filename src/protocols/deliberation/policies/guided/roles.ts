import { splitSentences } from "../../../../mind/text.js";
import type { WritingTurn } from "../policy.js";
import { user } from "../prompt.js";

export async function suggestRoles(turn: WritingTurn): Promise<string[]> {
  const prefill = "The three people to ask are the";
  const messages = [
    turn.policy.writeBackground(turn),
    user("Which three people know most about this? Give only their job titles."),
  ];
  const { text, cut } = await turn.voice.say({
    purpose: "roles",
    messages,
    prefill,
    maxTokens: 32,
    temperature: 0.2,
  });
  if (!text.startsWith(prefill)) return [];
  return listTitles(text.slice(prefill.length), cut);
}

/** The job titles in a sentence or a numbered list, without any gloss. If the reply was cut, the last is dropped. */
export function listTitles(text: string, cut: boolean): string[] {
  const lines = [...text.matchAll(/^\s*(?:\d[.)]|[-*]) +(.*)/gm)].map((match) => match[1] ?? "");
  const [sentence = "", ...rest] = splitSentences(text);
  const parts = lines.length > 0 ? lines : sentence.replace(/\(.*?\)/g, "").split(/,|\band\b/);
  return parts
    .slice(0, cut && (lines.length > 0 || rest.length === 0) ? -1 : undefined)
    .map((name) => name.replace(/(?:[(:]| - ).*/, "").trim())
    .map((name) => name.replace(/^(?:the|an?) |\.$/gi, ""))
    .filter((name) => /^[\p{L}'’-]+(?: [\p{L}'’-]+){0,4}$/u.test(name));
}
