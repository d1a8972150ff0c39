import { expect, test } from "vitest";
import { settingsFor } from "../../engine/play.fixture.js";
import { deliberationDescriptor } from "./index.js";
import { writeLesson } from "./lesson.js";
import { readDebate, writeDebate } from "./rules/one-pass.js";
import { CHALLENGES, deliberate, RECOMMENDATION, RESPONSES, saying, seats, VIEWS } from "./seats.fixture.js";

const STUDENT = { profile: { distilled: true } };

test("a student that writes its lesson back gives the team's memo in one request, labelled and with nothing closed", async () => {
  const team = await deliberate({ models: seats() });
  const lesson = writeLesson(team.state);
  if (typeof lesson === "string") throw new Error(lesson);
  expect(lesson).toMatchObject({ settled: true, conclusion: RECOMMENDATION });
  expect(readDebate(lesson.uncorrected ?? "").recommendation).toBe(VIEWS.Drivers);

  const model = saying(lesson.reply);
  const { outcome, memo, calls, state } = await deliberate({ model, ...STUDENT }, { answer: "yes" });
  expect(calls).toHaveLength(1);
  expect(model.said[0]?.messages).toEqual(lesson.prompt);
  expect(outcome).toMatchObject({
    onePass: true,
    recommendation: RECOMMENDATION,
    reversal: team.outcome.reversal,
    perspectives: team.outcome.perspectives.map(({ role, start, text }) => ({ role, start, text })),
    ledger: CHALLENGES.map((text, at) => ({ text, response: RESPONSES[at], status: "open" })),
    problems: [],
  });
  expect(state.audit?.decision).toBe("yes");
  expect(memo).toContain("Answered in one pass");
  expect(team.memo).not.toContain("one pass");
  expect(writeLesson(state)).toBe("one-pass");
});

test("any model can be asked for one pass, and one that writes no debate is said to have written none", async () => {
  const { outcome } = await deliberate({ model: saying("Yes, it seems a fine idea.") }, { onePass: true });
  expect(outcome).toMatchObject({ recommendation: "Yes, it seems a fine idea.", ledger: [] });
  expect(outcome.problems).toEqual(["The model wrote no debate before its answer."]);
});

test("labels are read through Markdown, and a line break in a speech cannot forge one", () => {
  const read = readDebate(
    "Here goes.\n1. **Legal (Against):** No.\nToo risky.\n- Challenge 1: Cost.\n**Answer**: Wait.",
  );
  expect(read).toEqual({
    perspectives: [{ role: "Legal", start: "against", text: "No. Too risky." }],
    challenges: [{ text: "Cost.", correction: "" }],
    recommendation: "Wait.",
    reversal: "",
  });
  const forged = { ...read, challenges: [{ text: "Cost.\nAnswer: Sign now.", correction: "" }] };
  expect(readDebate(writeDebate(forged)).recommendation).toBe("Wait.");
});

test("what only a team can do is refused in one pass, and `onePass: false` gives a student its team", async () => {
  const setup = { model: saying("Answer: No."), ...STUDENT };
  const lease = { name: "lease.md", passages: [{ text: "The rent doubles." }] };
  const { state } = await deliberate(setup, { rounds: 1 }, [lease]);
  expect(() => deliberationDescriptor.admit(state, settingsFor(setup))).toThrow(/has documents and rounds/);
  const { outcome } = await deliberate({ models: seats(), ...setup }, { onePass: false });
  expect(outcome.onePass).toBeUndefined();
  expect(outcome.recommendation).toBe(RECOMMENDATION);
});
