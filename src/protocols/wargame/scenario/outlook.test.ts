import { expect, test } from "vitest";
import { revise } from "../lens/change.js";
import { writeDeliverables } from "../report/deliverables.js";
import { DUEL, duel, FREE, playGame, writer } from "../wargame.fixture.js";
import { drawOutlook } from "./outlook.js";

const READINGS = ["South is bluffing.", "South is afraid.", "South wants war."];
const BACKGROUNDS = ["A submariner.", "A banker.", "A consul."];

function cast(readings = READINGS, more = {}) {
  const [north, south] = DUEL.teams;
  const actors = ["Ann", "Bo"].map((name) => ({
    ...{ name, team: "North", stance: "Do well." },
    draw: { ...more, Background: BACKGROUNDS },
  }));
  return duel({ teams: [{ ...north, draw: { Reading: readings } }, south], actors });
}

const drawAll = (scenario) =>
  Array.from({ length: 30 }, (_, seed) => scenario.actors.map((actor) => drawOutlook(actor, scenario, seed).outlook));

test("teammates share their team's line and draw their own, whatever the lists' order or the other lists", () => {
  const drawn = drawAll(cast());
  expect(drawn.every(([ann, bo, south]) => ann.Reading === bo.Reading && south === undefined)).toBe(true);
  expect(drawn.some(([ann, bo]) => ann.Background !== bo.Background)).toBe(true);
  expect(new Set(drawn.map(([ann]) => ann.Reading))).toEqual(new Set(READINGS));
  expect(drawAll(cast(READINGS.toReversed(), { Age: ["Young.", "Old."] }))).toMatchObject(drawn);
});

test.each([FREE, {}])("a drawn line reaches its own model and the private transcript alone: %j", async (profile) => {
  const models = { Ann: writer({}), South: writer({}) };
  const scenario = cast();
  const played = await playGame(scenario, { models, profile, silent: true, seed: 4 });
  const lines = Object.values(drawOutlook(scenario.actors[0], scenario, 4).outlook);
  const find = (text: unknown) => [...BACKGROUNDS, ...READINGS].filter((line) => JSON.stringify(text).includes(line));
  expect(find([models.Ann.said, models.Ann.weighed]).sort()).toEqual(lines.toSorted());
  expect(find([models.South.said, models.South.weighed])).toEqual([]);
  const files = Object.fromEntries(writeDeliverables(played).map(({ name, content }) => [name, find(content)]));
  expect(files).toMatchObject({ "transcript.md": [], "report.html": [] });
  expect(files["private/transcript.md"]).toEqual(expect.arrayContaining(lines));

  expect(writeDeliverables(played)[1].content).toContain("Not tested for deciding as people do: scripted:Ann");

  const actors = scenario.actors.map((actor) => ({ ...actor, stance: "Win." }));
  expect(find(revise({ ...played.state.scenario, actors }, played.state)[1]).sort()).toEqual(lines.toSorted());
});

test("an empty list is refused", () => {
  expect(() => cast([])).toThrow(/Reading/);
});
