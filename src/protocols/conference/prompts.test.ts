import { expect, test } from "vitest";
import { fluentModel, harbour, playHarbour } from "./conference.fixture.js";
import { freeModel } from "./free.fixture.js";

test.each(["guided", "free"])("the first %s prompt of each purpose", async (latitude) => {
  const scenario = harbour(
    {},
    {
      Port: {
        style: "Dry and formal.",
        secrets: ["Nobody else wants the berth."],
        statements: [{ text: "We cannot defer again." }],
      },
    },
  );
  const { calls } = await playHarbour(scenario, {
    model: latitude === "free" ? freeModel() : fluentModel(),
    profile: { latitude },
  });
  const firsts = calls
    .filter(({ actor }) => actor === "Port")
    .filter((call, index, own) => own.findIndex(({ purpose }) => purpose === call.purpose) === index);
  expect(firsts.map(({ purpose, request }) => ({ purpose, request }))).toMatchSnapshot();
});
