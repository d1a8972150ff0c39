import { isSecretKey } from "../endpoint.js";
import { type Separated, separateReasoning, withoutPartialMark } from "../reasoning.js";
import { parseJson } from "./failure.js";

/** A reply without its leading reasoning, its code fence, or the prose around the JSON that was asked for. */
export function readAnswer(text: string, wantsJson: boolean): Separated {
  // Tags and fences inside a JSON string are content.
  if (wantsJson && parseJson(text) !== undefined) return { answer: text.trim(), reasoning: "none" };
  const { answer: spaced, reasoning } = separateReasoning(text);
  const answer = spaced.trim();
  if (wantsJson) return { answer: findJson(answer) ?? answer, reasoning };
  const fenced = /^```[\w-]*[ \t\r]*\n((?:(?!```)[\s\S])*)(?:```)?$/.exec(answer)?.[1];
  return { answer: (fenced ?? answer).trim(), reasoning };
}

/** Finds the last whole object, since a model that shows a draft or an example puts its answer after it. */
function findJson(text: string): string | undefined {
  const whole = [text, /```(?:json)?([\s\S]*)```/i.exec(text)?.[1]?.trim() ?? ""];
  let found = whole.find((candidate) => parseJson(candidate) !== undefined);
  if (found !== undefined) return found;
  let [start, depth] = [0, 0];
  // Outside an object only a brace before a key counts, so that the prose's own quotes and braces do no harm.
  const [opening, token] = [/\{(?=\s*")/g, /"(?:[^"\\]|\\.)*"|[{}]/g];
  for (let from = 0; ; ) {
    const pattern = depth === 0 ? opening : token;
    pattern.lastIndex = from;
    const match = pattern.exec(text);
    if (!match) return depth === 0 ? found : undefined;
    from = pattern.lastIndex;
    if (match[0] === "{" && depth++ === 0) start = match.index;
    if (match[0] === "}" && --depth === 0) found = text.slice(start, from);
  }
}

/** What may be shown of a reply still arriving: nothing that could turn out to be the start of a tag, fence or key. */
export function answerSoFar(text: string, key: string | undefined): string {
  const answer = withoutPartialMark(hideKey(readAnswer(text, false).answer, key)).replace(/`+[\w-]*$/, "");
  for (let length = (key?.length ?? 0) - 1; key && length >= 4; length--) {
    if (answer.endsWith(key.slice(0, length))) return answer.slice(0, -length).trimEnd();
  }
  return answer.trimEnd();
}

export function hideKey(text: string, key: string | undefined): string {
  const forms = key ? [key, encodeURIComponent(key), JSON.stringify(key).slice(1, -1)] : [];
  return forms.reduce((hidden, form) => (isSecretKey(hidden, form) ? hidden.replaceAll(form, "[key]") : hidden), text);
}
