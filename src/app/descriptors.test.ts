import { expect, test } from "vitest";
import { PROTOCOLS } from "../protocols/index.js";
import { HARBOUR } from "../scenario/harbour.fixture.js";
import { parseScenario } from "../scenario/parse.js";
import { getDescriptor, listSandboxedProtocols, SCENARIO_FORMATS } from "./descriptors.js";
import { getRunDescriptor } from "./jobs.js";

const parse = (text: string) => parseScenario(text, "s.yaml", SCENARIO_FORMATS);

test("each protocol is registered under the name that its runs are stored with, which no kind of job has", async () => {
  for (const name of PROTOCOLS.keys()) expect((await getRunDescriptor(name)).protocol.name).toBe(name);
  expect(await listSandboxedProtocols()).toEqual(["swarm"]);
});

test("a file is read by the protocol that it names, and otherwise as a conference", async () => {
  expect(await parse(HARBOUR)).toMatchObject({ protocol: "conference" });
  expect(await parse("protocol: Deliberation\nquestion: Now?")).toMatchObject({ protocol: "deliberation" });
});

test("a file cannot name a protocol that has no format, a control or a kind of job", async () => {
  await expect(parse("protocol: wargmae")).rejects.toThrow('"wargmae" is not a protocol. Did you mean "wargame"?');
  for (const name of ["cross-check", "plain", "study"])
    await expect(parse(`protocol: ${name}`)).rejects.toThrow(`s.yaml:1: "${name}" is not a protocol.`);
});

test("what is not a run is refused, in words that say what it is", async () => {
  await expect(getRunDescriptor("study")).rejects.toThrow("That id is of a study, not of one run.");
  await expect(getDescriptor("auction")).rejects.toThrow('does not know the protocol "auction"');
});
