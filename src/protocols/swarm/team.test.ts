import { expect, test } from "vitest";
import { DissensusError } from "../../core/errors.js";
import type { SayRequest } from "../../core/model.js";
import { messageSchema } from "./rules/events.js";
import { checked, eventsOf, promptOf, type Solving, solving, writing } from "./swarm.fixture.js";
import { toCodeBlock } from "./workbench/code-block.js";

const role = (name: string, more = {}) => ({ name, ...more });
const EXECUTORS = role("executor", { concurrency: 3 });

function team(protocol = {}, roles = [role("planner"), EXECUTORS, role("reviewer")]) {
  return { roles, protocol };
}

function parts(...names: readonly string[]) {
  return names.map((id) => ({
    id,
    goal: `Mend ${id}.`,
    check: `sh check.sh ${id}`,
    files: [`${id}.conf`],
    needs: [],
    priority: 0,
  }));
}

const taskOf = (request: SayRequest): string => /Your task: Mend (\w+)/.exec(promptOf(request))?.[1] ?? "whole";
const mend = (request: SayRequest): string => writing(`${taskOf(request)}.conf`, "right");
const opinion = (approve: boolean, reason = "Fine."): string => JSON.stringify({ reason, approve });

type Reply = (request: SayRequest) => string | Promise<string>;

/** One script for the whole team, which tells the roles apart by what they are asked. */
function roles({
  work = mend,
  review = () => opinion(true),
  plan,
  rule,
}: Partial<Record<"work" | "review" | "plan" | "rule", Reply>>): Reply {
  return (request) => {
    const who = request.messages[0]?.content ?? "";
    const reply = /reviewer of/.test(who) ? review : /disputes/.test(who) ? rule : /planner of/.test(who) ? plan : work;
    if (!reply) throw new Error(`Nobody answers: ${who}`);
    return reply(request);
  };
}

const merged = (played: Solving): string[] => eventsOf(played, "merged").map(({ task_id }) => task_id);

test("a planner splits the task, executors work at once and apart, and every message is whole", async () => {
  let arrived = 0;
  let release = (): void => {};
  const together = new Promise<void>((resolve) => {
    release = resolve;
  });
  const played = await solving(
    { files: checked("a", "b", "c"), constraints: ["Be brief."], swarm: team() },
    roles({
      plan: () => JSON.stringify({ reason: "Three files.", subtasks: parts("a", "b", "c") }),
      async work(request) {
        if (++arrived === 3) release();
        await together;
        return `PLAN secret of ${taskOf(request)}\n${arrived++ < 6 ? "READ check.sh" : mend(request)}`;
      },
    }),
  );
  expect(played.run.outcome).toMatchObject({ verified: true, changed: ["a.conf", "b.conf", "c.conf"] });
  for (const request of played.model.said) {
    expect(promptOf(request)).toContain("Be brief.");
    for (const [, owner] of promptOf(request).matchAll(/secret of (\w)/g)) expect(owner).toBe(taskOf(request));
  }
  expect(played.model.said.filter((request) => /secret of/.test(promptOf(request)))).toHaveLength(3);
  const messages = played.log.filter((event) => "from" in event);
  expect(messages).toHaveLength(12);
  for (const message of messages) expect(messageSchema.parse(message).constraints).toEqual(["Be brief."]);
});

test.each([
  ["says that it should not be split", []],
  ["makes subtasks that need each other", parts("x", "y").map((part) => ({ ...part, needs: ["x"] }))],
])("one executor takes the whole when the planner %s", async (_, subtasks) => {
  const plan = () => JSON.stringify({ reason: "So.", subtasks });
  const played = await solving({ files: checked("whole"), swarm: team() }, roles({ plan }));
  expect(merged(played)).toEqual(["goal"]);
});

test("for a guided model, code splits by the files that fail", async () => {
  const guided = { profile: { latitude: "guided" } } as const;
  const played = await solving({ files: checked("a", "b"), swarm: team() }, () => toCodeBlock("right"), guided);
  expect(merged(played)).toEqual(["a.conf", "b.conf"]);
  expect(played.run).toMatchObject({ outcome: { verified: true }, usage: { requests: 2 } });
});

test("higher priorities go first, but never before what they need", async () => {
  const [a, b, c] = parts("a", "b", "c");
  const subtasks = [a, { ...b, priority: 1 }, { ...c, priority: 9, needs: ["a"] }];
  expect(merged(await solving({ files: checked("a", "b", "c"), subtasks }, mend))).toEqual(["b", "a", "c"]);
});

test("an executor that times out for good does not sink the rest", async () => {
  const played = await solving(
    { files: checked("a", "b", "c"), subtasks: parts("a", "b", "c"), rounds: 2, swarm: team() },
    roles({
      work(request) {
        if (["b", "whole"].includes(taskOf(request)))
          throw new DissensusError("model.timeout", "It timed out.", "Wait.");
        return mend(request);
      },
    }),
  );
  expect(played.run.outcome).toMatchObject({ ending: "stalled", failing: ["b"], changed: ["a.conf", "c.conf"] });
});

test("a conflict goes back to its executor, who starts from the other's version", async () => {
  const played = await solving(
    { files: { ...checked("a", "b"), list: "start\n" }, subtasks: parts("a", "b"), swarm: team({}, [EXECUTORS]) },
    (request) => `${mend(request)}RUN sed -i 's/$/ ${taskOf(request)}/' list`,
  );
  expect(eventsOf(played, "returned")).toMatchObject([{ task_id: "b", reason: expect.stringContaining("list") }]);
  expect(await played.shop.read(played.run.outcome?.snapshot ?? "", "list")).toBe("start a b\n");
});

test("work that passes alone and breaks the rest is tested again, and sent back", async () => {
  let careless = true;
  const played = await solving(
    {
      files: { ...checked("a", "b", "c"), "b.conf": "right\n", "c.conf": "right\n" },
      subtasks: parts("a"),
      swarm: team({}, [EXECUTORS]),
    },
    (request) => {
      const damage = careless ? writing("b.conf", "lost") + writing("c.conf", "lost") : "";
      careless = false;
      return mend(request) + damage;
    },
  );
  expect(eventsOf(played, "returned")).toHaveLength(1);
  expect(played.run.outcome).toMatchObject({ verified: true, changed: ["a.conf"] });
});

test("the reviewer sends back new lint warnings, and the executor is told which", async () => {
  const lint = "! grep -Hn TODO a.conf";
  const played = await solving(
    { files: checked("a"), subtasks: parts("a"), lint, swarm: team() },
    roles({
      work: (request) => writing("a.conf", /adds lint[\s\S]*TODO/.test(promptOf(request)) ? "right" : "right TODO"),
    }),
  );
  expect(eventsOf(played, "reviewed").map(({ by, approved }) => [by, approved])).toEqual([
    ["lint", false],
    ["model", true],
  ]);
  expect(played.run.outcome).toMatchObject({ verified: true, warnings: 0 });
});

function fickle(on_conflict: string, rule?: Reply): ReturnType<typeof solving> {
  let [versions, reviews] = [0, 0];
  const swarm = team({ max_revision_rounds: 2, arbitration: { on_conflict } });
  return solving(
    { files: checked("a"), subtasks: parts("a"), rounds: 1, swarm },
    roles({
      work: (request) => (taskOf(request) === "a" ? writing("a.conf", `right ${versions++}`) : "No."),
      review: () => opinion(false, reviews++ % 2 ? "Make it longer." : "Make it shorter."),
      rule,
    }),
  );
}

test.each([true, false])(
  "a reviewer that contradicts itself is capped, and the planner decides: keep %s",
  async (keep) => {
    const played = await fickle("planner_decides", (request) => {
      expect(promptOf(request)).toMatch(/shorter[\s\S]*longer[\s\S]*shorter/);
      return JSON.stringify({ reason: "So.", keep });
    });
    expect(eventsOf(played, "reviewed")).toHaveLength(3);
    expect(eventsOf(played, "arbitrated")).toMatchObject([{ by: "planner", decision: keep ? "accept" : "drop" }]);
    expect(played.run.outcome?.verified).toBe(keep);
  },
);

test("the tests or a person can decide instead", async () => {
  expect(eventsOf(await fickle("tests_decide"), "arbitrated")).toMatchObject([{ by: "tests", decision: "accept" }]);
  const paused = await fickle("person_decides");
  expect((await paused.resume()).run.pause?.reason).toContain('"keep" or "drop"');
  await paused.store.post(paused.run.id, [{ type: "told", audience: "all", text: "Drop it." }]);
  expect(eventsOf(await paused.resume(), "arbitrated")).toMatchObject([{ by: "person", decision: "drop" }]);
});

test("a planner's check that cannot fail verifies nothing", async () => {
  const subtasks = parts("a", "b").map((part) => ({ ...part, check: "true" }));
  const played = await solving(
    { files: checked("a", "b"), rounds: 1, swarm: team() },
    roles({ plan: () => JSON.stringify({ reason: "Easy.", subtasks }), work: () => "It is done." }),
  );
  expect(played.run.outcome).toMatchObject({ verified: false, failing: ["a", "b"] });
});
