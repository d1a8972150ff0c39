import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { getSource } from "../drawings/markup.js";
import { type Block, bullets, heading, text } from "./blocks.js";
import { renderMarkdown } from "./markdown.js";
import { renderPage } from "./page.js";
import { renderLines } from "./terminal.js";

const toHtml = (...blocks: Block[]) => new MarkdownIt({ html: true }).render(renderMarkdown({ title: "T", blocks }));

function fillBlocks(words: string): Block[] {
  const marked = { tone: "passed", text: words } as const;
  const spans = [{ strong: words }, { emphasis: words }, { code: words }, { small: words }, marked, words];
  const quote = { kind: "quote", text: words, source: [{ link: words, href: "#top" }] } as const;
  const cells = [{ text: words, colour: 0, inset: { text: words } }];
  return [
    ...spans.map((span) => text([span])),
    heading(words),
    bullets([{ text: words, blocks: [quote] }]),
    { kind: "facts", facts: [{ label: words, items: [words, words] }] },
    { kind: "tiles", tiles: [words] },
    { kind: "check", result: marked, claim: words, evidence: [words] },
    { kind: "speech", speaker: words, text: words, direction: words, warning: words, footnote: words },
    { kind: "note", text: words, items: [words] },
    { kind: "commands", lines: [words] },
    { kind: "table", columns: [words], rows: [[words]], total: [words] },
    { kind: "strips", plot: { corner: words, columns: [words], rows: [{ label: words, cells }] } },
  ];
}

describe("text stays text", () => {
  it.each(fillBlocks("`<u>[x](y)\n\n<u>|`").map((block) => [block.kind, block] as const))(
    "in a %s block",
    (_, block) => {
      const trust = { tone: "passed", text: "" } as const;
      const opening = { kicker: "", title: "", headline: "", detail: "", trust, blocks: [block] };
      for (const html of [toHtml(block), getSource(renderPage({ opening, brief: [], sections: [] }))]) {
        expect(html).toContain("&lt;u&gt;[x](y)");
        expect(html).not.toMatch(/<u>|href="y"/);
      }
      expect(renderLines([block]).join()).toContain("<u>[x](y)");
    },
  );

  it("in commands that follow a list", () => {
    expect(toHtml(bullets(["One"]), { kind: "commands", lines: ["```", "<u>x</u>"] })).toContain(
      "<pre><code>```\n&lt;u&gt;x&lt;/u&gt;\n</code></pre>",
    );
  });

  it("where two spans meet", () => {
    expect(toHtml(text(["&", { small: "lt; Look!" }, { link: "here", href: "#top" }]))).toContain(
      '<p>&amp;lt; Look!<a href="#top">here</a></p>',
    );
  });
});

it("nests blocks under a numbered item, in Markdown and in a terminal", () => {
  const blocks: Block[] = [
    { kind: "list", numbered: true, items: [{ text: "One", blocks: [bullets(["Why"])] }, "Two"] },
  ];
  expect(renderMarkdown({ title: "T", blocks })).toBe("# T\n\n1. One\n   - Why\n2. Two\n");
  expect(renderLines(blocks)).toEqual(["  1. One", "    - Why", "  2. Two"]);
});

it("leaves the number of a heading as it was typed", () => {
  expect(renderMarkdown({ title: "T", blocks: [heading("1. Rent")] })).toContain("\n### 1. Rent\n");
});
