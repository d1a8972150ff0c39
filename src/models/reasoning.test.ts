import { expect, test } from "vitest";
import { separateReasoning, withoutPartialMark } from "./reasoning.js";

test.each([
  "<think>My floor is 45.</think>\nTen years.",
  " <THOUGHT>My floor is 45.</THOUGHT>Ten years.",
  "[THINK]My floor is 45.[/THINK]Ten years.",
  "◁think▷My floor is 45.◁/think▷Ten years.",
  "<|channel|>analysis<|message|>45<|end|><|start|>assistant<|channel|>final<|message|>Ten years.",
  "<think>45.</think>\n<thought>Or 40.</thought> Ten years.",
  '<think>The file has "</think>" in it. My floor is 45.</think>Ten years.',
  "<scratchpad>My floor is 45.</scratchpad>Ten years.",
  "analysisMy floor is 45.assistantfinalTen years.",
  "Here is my thought process:\nMy floor is 45.\nHere is my response:\nTen years.",
  "<think>45.</think>\n<answer>\nTen years.\n</answer>\n",
  "<|START_THINKING|>45.<|END_THINKING|><|START_RESPONSE|>Ten years.<|END_RESPONSE|>",
  "My floor is 45.\n</think>\n\nTen years.",
  "My floor is 45 </think> Ten years.",
  'They said "no. My floor is 45.[/THINK]Ten years.',
  'It reads:\n```js\nconst END = "</think>";\n```\nSo be it.\n</think>\nTen years.',
])("takes the reasoning off %j", (reply) => {
  expect(separateReasoning(reply).answer.trim()).toBe("Ten years.");
});

test.each(["<think>My floor", "[THINK]My floor</think> is", "<thought>It ends at `</thought>`, and my floor"])(
  "finds no answer in %j",
  (reply) => expect(separateReasoning(reply).answer).toBe(""),
);

test.each([
  'sum.mjs\n```js\nexport const END = "</think>";\nexport const total = (a, b) => a + b;\n```',
  "````md\n```\n</think>\n```\n````",
  "```python\nTEMPLATE = '''\n</think>\n'''\n```",
  'export const END = "</think>";',
  "const parts = text.split('\\n</think>');",
  'log("stops at </think> Then goes on");',
  "// Everything up to </think>\nconst a = 1;",
  "The parser breaks on </think> tags.",
  "The parser breaks on </think>.",
  "You ask too much. Here is my response: No.",
  "Wrap it as <think>This</think> Then answer.",
])("leaves %j whole", (reply) => {
  expect(separateReasoning(reply)).toEqual({ answer: reply, reasoning: "none" });
  expect(separateReasoning(`<think>Hm.</think>${reply}`).answer).toBe(reply);
});

test("holds back what may become a mark", () => {
  expect(["[THI", "<|chan", "Yes <", "a < b"].map(withoutPartialMark)).toEqual(["", "", "Yes ", "a < b"]);
});
