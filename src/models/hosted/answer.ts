import { isSecretIn } from "../endpoint.js";
import { parseJson } from "./failure.js";

const OPENER = /^\s*<(think|thinking|reasoning)>/i;
const CLOSER = /<\/(think|thinking|reasoning)>/i;

export function hasReasoning(text: string): boolean {
  return OPENER.test(text) || CLOSER.test(text);
}

/** A reply without its leading reasoning or its code fence. Reasoning that never closes leaves no answer. */
export function answerOf(text: string, wantsJson: boolean): string {
  // Tags and fences inside a JSON string are content.
  if (wantsJson && parseJson(text) !== undefined) return text.trim();
  const closer = CLOSER.exec(text);
  if (!closer && OPENER.test(text)) return "";
  const answer = text.slice(closer ? closer.index + closer[0].length : 0).trim();
  if (wantsJson && parseJson(answer) !== undefined) return answer;
  const fenced = wantsJson ? /```(?:json)?([\s\S]*)```/i : /^```[\w-]*[ \t\r]*\n((?:(?!```)[\s\S])*)(?:```)?$/;
  return (fenced.exec(answer)?.[1] ?? answer).trim();
}

/** What may be shown of a reply still arriving: nothing that could turn out to be the start of a tag, fence or key. */
export function answerSoFar(text: string, key: string | undefined): string {
  const answer = hideKey(answerOf(text, false), key).replace(/(<\/?[a-z]*|`+[\w-]*)$/i, "");
  for (let length = (key?.length ?? 0) - 1; key && length >= 4; length--) {
    if (answer.endsWith(key.slice(0, length))) return answer.slice(0, -length).trimEnd();
  }
  return answer.trimEnd();
}

export function hideKey(text: string, key: string | undefined): string {
  const forms = key ? [key, encodeURIComponent(key), JSON.stringify(key).slice(1, -1)] : [];
  return forms.reduce((hidden, form) => (isSecretIn(hidden, form) ? hidden.replaceAll(form, "[key]") : hidden), text);
}
