import { expect, it } from "vitest";
import { WITHHELD, withholding } from "./withhold.js";

it.each([
  ["in any case and punctuation", ["We are broke."], "🙂 Well: WE are, broke! We are broke", "🙂 Well: #! #"],
  ["only as whole words", ["art"], "Start the art, artist.", "Start the #, artist."],
  ["in a script without spaces", ["没有别的买家"], "其实没有别的买家了。", "其实#了。"],
  ["whose capitals are longer", ["Straße 5"], "Süß, die STRASSE 5 dort", "Süß, die # dort"],
  ["that overlap", ["one two three", "three four", "two"], "Say one two three four now", "Say # now"],
  ["and nothing for one without words", ["…"], "Wait… what?", "Wait… what?"],
])("withholds secrets %s", (_, secrets, text, expected) => {
  expect(withholding(secrets)(text)).toBe(expected.replaceAll("#", WITHHELD));
});

it("takes a secret of thousands of words", () => {
  const secret = Array.from({ length: 5000 }, (_, at) => `word${at}`).join(" ");
  expect(withholding([secret])(`So ${secret}.`)).toBe(`So ${WITHHELD}.`);
});
