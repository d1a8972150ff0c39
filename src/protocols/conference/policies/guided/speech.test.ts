import { expect, test } from "vitest";
import { coinWord, fluentModel, harbour, playHarbour } from "../../conference.fixture.js";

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

test("a challenger first responds to its target's words, which are kept apart from its own point", async () => {
  const model = fluentModel();
  const { all } = await playHarbour(harbour(), { model });
  const challenge = all("spoke").find(({ move }) => move.kind === "challenge" && move.point);
  const answered = all("spoke").findLast(({ seq, actor }) => seq < challenge.seq && actor === challenge.move.target);
  const at = model.said.findLastIndex((request) => getTask(request).includes(`Point: ${challenge.move.point.text}`));
  const [response, statement] = model.said.slice(at - 1, at + 1).map(getTask);
  expect(response).toContain(`${answered.actor} said: "${answered.text}"`);
  expect(response).not.toContain(challenge.move.point.text);
  expect(statement).not.toContain(answered.text);
  expect(challenge.text).toMatch(new RegExp(`^Lease ${coinWord(at, 0)} .* ${coinWord(at + 1, 0)} `));
  const statements = model.said.filter((request) => /^Aim: /m.test(getTask(request)));
  expect(new Set(statements.map(({ messages }) => JSON.stringify(messages.slice(0, -1)))).size).toBe(1);
});

test("whoever concedes unpersuaded is given the reason to say", async () => {
  const model = fluentModel();
  const impatient = { traits: { patience: 0, conformity: 1 } };
  await playHarbour(harbour({}, { Port: impatient, Ferry: impatient, Islanders: impatient }), { model });
  const concessions = model.said.map(getTask).filter((task) => task.includes("Aim: I give up"));
  expect(concessions).not.toEqual([]);
  expect(concessions.filter((task) => !/^Point: (I have not changed my view|On reflection)/m.test(task))).toEqual([]);
});

test("whoever is persuaded names the point that did it", async () => {
  const model = fluentModel({ weigh: ({ choices }) => (choices.length === 3 ? [1, 0, 0] : [1, 0]) });
  const open = { traits: { openness: 1 } };
  const { all } = await playHarbour(harbour({}, { Port: open, Ferry: open, Islanders: open }), { model });
  const { move } = all("spoke").find(({ move }) => move.kind === "concede" && move.persuader);
  const responses = model.said.filter(({ messages }) => messages[0].content.includes("has changed your mind"));
  expect(responses.map(getTask)).toContain(`${move.persuader} said: "${move.point.text}"`);
});

test.each(["That would cost 740 jobs.", "Thank you, Basil."])("a speech that adds “%s” is not heard", async (added) => {
  const { all } = await playHarbour(harbour(), { model: fluentModel({ say: () => `I want this lease. ${added}` }) });
  const [first] = all("spoke");
  const { attempts } = all("checked").findLast(({ seq }) => seq < first.seq);
  expect(attempts.map(({ faults }) => faults.includes("invented"))).toEqual([true, true]);
  expect(first.text).not.toContain(added);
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

test("in a German meeting, a speech that ends on its English aim is refused", async () => {
  const say = (request) => `Die Pacht läuft im Juni aus. ${/^Aim: (.*)/m.exec(getTask(request))?.[1] ?? ""}`;
  const { all } = await playHarbour(harbour({ language: "German" }), { model: fluentModel({ say }) });
  const { attempts } = all("checked").findLast(({ seq }) => seq < all("spoke")[0].seq);
  expect(attempts.map(({ faults }) => faults)).toEqual([["language"], ["language"]]);
});
