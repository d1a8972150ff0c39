import { expect, test } from "vitest";
import { fluentModel, harbour, playHarbour } from "../../conference.fixture.js";

const getTask = ({ messages }) => messages.at(-1).content;
const isWritten = ({ wording }) => wording === "model" || wording === "retry";

test("the model writes every word of the actors and the chair, and is started on none", async () => {
  const model = fluentModel();
  const { all } = await playHarbour(harbour(), { model });
  const heard = [...all("spoke"), ...all("chaired"), ...all("caucused")].filter(({ text }) => text !== "");
  expect(all("chaired").filter(isWritten).length).toBeGreaterThan(3);
  expect(heard.filter((each) => !isWritten(each))).toEqual([]);
  expect(model.said.filter(({ prefill }) => prefill)).toEqual([]);
});

test("a challenger is shown its target's words, after a prompt that every actor shares", async () => {
  const model = fluentModel();
  const { all } = await playHarbour(harbour(), { model });
  const challenge = all("spoke").find(({ move }) => move.kind === "challenge");
  const answered = all("spoke").findLast(({ seq, actor }) => seq < challenge.seq && actor === challenge.move.target);
  const speeches = model.said.filter((request) => getTask(request).startsWith("Speaker:"));
  expect(speeches.map(getTask)).toContainEqual(expect.stringContaining(`who said: "${answered.text}"`));
  expect(new Set(speeches.map(({ messages }) => JSON.stringify(messages.slice(0, -1)))).size).toBe(1);
});

test("whoever concedes is told to say why", async () => {
  const model = fluentModel();
  const impatient = { traits: { patience: 0, conformity: 1 } };
  await playHarbour(harbour({}, { Port: impatient, Ferry: impatient, Islanders: impatient }), { model });
  const concessions = model.said.map(getTask).filter((task) => task.includes("Aim: Give up"));
  expect(concessions).not.toEqual([]);
  expect(concessions.filter((task) => !/Say (why|what persuaded you): ./.test(task))).toEqual([]);
});

test("a chair who answers the question instead of naming the sides is not heard", async () => {
  const { all } = await playHarbour(harbour(), { model: fluentModel({ say: () => "That depends on the weather." }) });
  expect(all("chaired")[0]).toMatchObject({ wording: "template", text: expect.stringContaining("Ferry") });
});

test("in a German meeting an English speech is refused, and the template is translated", async () => {
  const german = "Port, Ferry und Islanders streiten noch über die Pacht.";
  const say = ({ messages }) =>
    messages[0].content.startsWith("Translate into German. Reply")
      ? german
      : "Port, Ferry and Islanders would never agree with the terms of this lease.";
  const { all } = await playHarbour(harbour({ language: "German" }), { model: fluentModel({ say }) });
  expect(all("checked")[0].attempts.map(({ faults }) => faults)).toEqual([["language"], ["language"]]);
  expect(new Set([...all("spoke"), ...all("chaired")].map(({ text }) => text).filter(Boolean))).toEqual(
    new Set([german]),
  );
});
