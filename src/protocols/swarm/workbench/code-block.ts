/** Wraps a text in a Markdown fence that is longer than any fence inside it. */
export function toCodeBlock(text: string, info = ""): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${info}\n${text.replace(/\r\n/g, "\n").replace(/\n$/, "")}\n${fence}`;
}
