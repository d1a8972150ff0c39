import { expect, test } from "vitest";
import { speak } from "./speak.js";
import { writeFreely } from "./writers.js";

const SAID = "The quay must be rebuilt this year.";
const script = {
  messages: [],
  write: writeFreely,
  standard: { earlier: [SAID], unsayable: ["Our overdraft is 90210 euros."], sayable: "" },
};

function speaks(text, off) {
  const voice = { profile: { latitude: "free" }, say: async () => ({ text, cut: false }), weigh: async () => [] };
  return speak("Port", "Template.", { voice, silent: false, off }, () => script);
}

test("with checks off a faulty speech is spoken and its fault counted, unless it holds a secret", async () => {
  expect((await speaks(SAID, [])).text).toBe("Template.");
  expect(await speaks(SAID, ["checks"])).toMatchObject({
    text: SAID,
    events: [{ attempts: [{ faults: ["repeat"] }] }],
  });
  expect((await speaks("We owe the bank 90210 euros.", ["checks"])).text).toBe("Template.");
});
