const TAGS = ["think", "thinking", "thought", "thoughts", "reasoning", "scratchpad", "seed:think", "mm:think"];

/** The marks that open and close reasoning, as the model families write them. */
const MARKS: readonly (readonly [opener: string, closer: string])[] = [
  ...TAGS.map((tag) => [`<${tag}>`, `</${tag}>`] as const),
  ["[think]", "[/think]"],
  ["◁think▷", "◁/think▷"],
  ["<|begin_of_thought|>", "<|end_of_thought|>"],
  ["<|start_thinking|>", "<|end_thinking|>"],
  ["<|channel>thought", "<channel|>"],
  ["<|channel|>analysis", "<|channel|>final<|message|>"],
];

/** Granite's marks are plain words, so its closer counts only after its opener. */
const IN_WORDS = ["here is my thought process:", "here is my response:"] as const;

/** What is left of gpt-oss's closer when a server drops special tokens. */
const BARE_CLOSER = "assistantfinal";

/** Some models wrap the answer that follows their reasoning. */
const WRAPPED =
  /^\s*(?:<(?:answer|response|output)>|<\|(?:start_response|begin_of_solution)\|>)(.*?)(?:(?:<\/(?:answer|response|output)>|<\|(?:end_response|end_of_solution)\|>)\s*)?$/is;

const buildAnyPattern = (marks: readonly string[]): RegExp =>
  new RegExp(marks.map((mark) => mark.replace(/[|[\]]/g, "\\$&")).join("|"), "gi");

const OPENERS = buildAnyPattern(MARKS.map(([opener]) => opener));
const CLOSERS = buildAnyPattern([...MARKS.map(([, closer]) => closer), BARE_CLOSER]);

/** How much of a line is read on each side of a mark, to tell whether it is only mentioned. */
const NEARBY = 200;

export interface Separated {
  /** Empty while the reasoning has not closed. */
  readonly answer: string;
  /** `unmarked` reasoning has no opener, because the chat template wrote that, so it looks like an answer until it closes. */
  readonly reasoning: "none" | "marked" | "unmarked";
}

/** Takes reasoning off the start of a reply. A mark that the reply only mentions, as source code may, is left alone. */
export function separateReasoning(text: string): Separated {
  let answer = text;
  let reasoning: Separated["reasoning"] = "none";
  for (;;) {
    const start = answer.trimStart().slice(0, 30).toLowerCase();
    const closer = [...MARKS, IN_WORDS].find(([opener]) => start.startsWith(opener))?.[1];
    if (closer === undefined) break;
    const end = [...answer.matchAll(buildAnyPattern([closer]))].find((mark) => !isQuoted(mark));
    answer = end ? answer.slice(end.index + end[0].length) : "";
    reasoning = "marked";
  }
  const end = reasoning === "none" ? findUnopenedCloser(text) : undefined;
  if (end) return { answer: unwrap(text.slice(end.index + end[0].length)), reasoning: "unmarked" };
  return { answer: reasoning === "none" ? answer : unwrap(answer), reasoning };
}

function unwrap(answer: string): string {
  return WRAPPED.exec(answer)?.[1] ?? answer;
}

function findUnopenedCloser(text: string): RegExpExecArray | undefined {
  const closer = [...text.matchAll(CLOSERS)].find((mark) => !isMentioned(mark));
  const opener = [...text.matchAll(OPENERS)].find((mark) => !isQuoted(mark) && !isFenced(mark));
  return closer && !(opener && opener.index < closer.index) ? closer : undefined;
}

function restOfLine({ input, index, 0: mark }: RegExpExecArray): { before: string; after: string } {
  const before = input.slice(Math.max(0, index - NEARBY), index);
  const after = input.slice(index + mark.length, index + mark.length + NEARBY);
  return { before: before.slice(before.lastIndexOf("\n") + 1), after: after.split("\n")[0] ?? "" };
}

function isQuoted(mark: RegExpExecArray): boolean {
  const { before, after } = restOfLine(mark);
  return /^(""|''|``|“”)$/.test(before.slice(-1) + after.slice(0, 1));
}

function isFenced({ input, index }: RegExpExecArray): boolean {
  let open: string | undefined;
  for (const [, fence = "", rest = ""] of input.slice(0, index).matchAll(/^[ \t]*(`{3,}|~{3,})([^`\n]*)$/gm)) {
    if (open === undefined) open = fence;
    else if (fence.startsWith(open) && rest.trim() === "") open = undefined;
  }
  return open !== undefined;
}

/** In a code block, a comment or a string, or in the middle of a sentence. */
function isMentioned(mark: RegExpExecArray): boolean {
  const { before, after } = restOfLine(mark);
  const inString = ['"', "`"].some((quote) => before.split(quote).length % 2 === 0 && after.includes(quote));
  const inComment = /(^|\s)(\/\/|\/\*|#) /.test(before);
  const inSentence = /^[.,;:)/|']/.test(after) || (/[\p{L},] $/u.test(before) && /^ \p{Ll}/u.test(after));
  return isQuoted(mark) || inString || inComment || inSentence || isFenced(mark);
}

/** The text without an end that may be the first characters of a mark. */
export function withoutPartialMark(text: string): string {
  const tail = text.slice(-30).toLowerCase();
  for (let length = tail.length; length > 0; length--) {
    const end = tail.slice(-length);
    if (MARKS.flat().some((mark) => mark.startsWith(end))) return text.slice(0, -length);
  }
  return text;
}

/** What closes the reasoning that a chat template has opened at the end of a prompt, if it has. */
export function findPendingCloser(prompt: string): string | undefined {
  const end = prompt.trimEnd().toLowerCase();
  return MARKS.find(([opener]) => end.endsWith(opener))?.[1];
}
