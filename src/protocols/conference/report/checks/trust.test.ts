import { describe, expect, it } from "vitest";
import type { Wording } from "../../../../mind/events.js";
import { debate, filesOf, LONG, logOf, RUN, rejected, spoke, vote } from "../record.fixture.js";

const TEMPLATES = "This run says little: most of the model’s speeches were replaced by templates";

function speak(counts: Partial<Record<Wording, number>>) {
  const wordings = Object.entries(counts).flatMap(([wording, times]) => Array<Wording>(times).fill(wording as Wording));
  const turns = wordings.flatMap((wording, at) => [
    ...(wording === "model" ? [] : [rejected("Port", `Attempt ${at}.`, "off-move")]),
    spoke("Port", { kind: "argue", ...LONG }, `Speech ${at}.`, wording),
  ]);
  return debate("term", turns);
}

describe("the verdict on a run", () => {
  it("does not judge a model by one rejected speech", () => {
    const pause = { code: "budget", reason: "The budget is spent.", remedy: "Resume it." };
    const { resolution } = filesOf({ log: logOf([speak({ template: 1 })]), run: { ...RUN, status: "paused", pause } });
    expect(resolution).toContain("## Too early to trust: the run is unfinished");
    expect(resolution).toContain("1 of 1 first attempts at a speech were rejected");
  });

  it.each([
    [{ template: 4 }, false],
    [{ template: 5 }, true],
    [{ template: 7, model: 1 }, false],
    [{ template: 8, model: 7 }, true],
    [{ template: 8, model: 8 }, false],
    [{ retry: 20 }, false],
  ])("after speeches worded %j, says that most are templates: %s", (counts, isWarned) => {
    const { resolution, report, sharedReport } = filesOf({ log: logOf([speak(counts), vote(["Port", "Ferry"])]) });
    for (const file of [resolution, report, sharedReport]) {
      expect(file.includes(TEMPLATES)).toBe(isWarned);
      expect(file.includes("This run says little")).toBe(isWarned);
      expect(file).not.toContain("mostly failed");
    }
  });
});
