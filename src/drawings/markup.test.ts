import { expect, it } from "vitest";
import { getSource, markup } from "./markup.js";

it("escapes text at any depth, and markup only once", () => {
  const inner = markup`<i title="${"\"'"}">${["<b>", ["&"]]}</i>`;
  expect(getSource(markup`<p>${inner}${false}${null}${0}</p>`)).toBe(
    '<p><i title="&quot;&#39;">&lt;b&gt;&amp;</i>0</p>',
  );
});

it("drops what XML forbids, and keeps line breaks and emoji", () => {
  expect(getSource("a\u0000\u001b\ud800\n😀")).toBe("a\n😀");
});
