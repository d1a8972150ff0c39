import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { escapeMarkdown, escapeMarkdownLines } from "./escape-markdown.js";

const markdown = new MarkdownIt({ html: true });
const pieces = [..."\\`*_[]()<>&#|~!+-=.:$ \na1é字", "&amp;", "<b>", "1. ", "```", "---", "![x](y)", "<!--", "    "];
const texts = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 12 }).map((parts) => parts.join(""));

describe("escapeMarkdown", () => {
  it.each([
    ["paragraph", (text: string) => text],
    ["heading", (text: string) => `## ${text}`],
    ["list item", (text: string) => `- ${text}`],
    ["table cell", (text: string) => `| h |\n|---|\n| ${text} |`],
  ])("gives back the same text from a %s", (_, place) => {
    fc.assert(
      fc.property(texts, (text) => {
        fc.pre(text.trim() !== "");
        const inline = markdown.parse(place(escapeMarkdown(text)), {}).findLast(({ type }) => type === "inline");
        const shown = inline?.children?.map(({ type, content }) => (type === "text" ? content : `<${type}>`));
        expect(shown?.join("")).toBe(text.replace(/\s+/g, " ").trim());
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  it("leaves ordinary prose as it was typed", () => {
    const prose = "R&D costs $5 (or 3.5%), 5 < 6, and well-known file_names stay; isn't that #1?";
    expect(escapeMarkdown(prose)).toBe(prose);
  });

  it("drops terminal controls, and splits on every kind of line break", () => {
    expect(escapeMarkdownLines("a\u001b\r\n\r\n# b\u2028c\u202e")).toEqual(["a", "\\# b", "c"]);
  });
});
