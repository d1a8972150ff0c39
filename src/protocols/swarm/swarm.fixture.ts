import type { EngineEvent } from "../../core/event.js";
import type { SayRequest } from "../../core/model.js";
import type { Access } from "../../core/sandbox.js";
import { type Played, playInMemory, type Setup } from "../../engine/play.fixture.js";
import { type Script, type ScriptedModel, scriptedModel } from "../../models/scripted.fixture.js";
import type { Workshop } from "../../sandbox/open.js";
import { type Files, workshop } from "../../sandbox/workshop.fixture.js";
import { createSwarm } from "./protocol.js";
import type { SwarmEvent, SwarmEventByType, TaskResult } from "./rules/events.js";
import type { SwarmOutcome } from "./rules/outcome.js";
import type { SwarmState } from "./rules/state.js";
import { type Task, taskSchema } from "./scenario/schema.js";
import { toCodeBlock } from "./workbench/code-block.js";

export type Solving = Played<Task, SwarmState, SwarmEvent, SwarmOutcome>;

/** The keys of a task as its author writes them. The goal and the verifier have defaults that fit `checked`. */
export interface Written {
  readonly files: Files;
  readonly access?: Access;
  readonly [key: string]: unknown;
}

/** Files that hold "wrong", and a script with a check for each that wants "right". A shell starts far sooner than Node. */
export function checked(...names: readonly string[]): Files {
  const script = `for name in \${*:-${names.join(" ")}}; do
  if grep -q right "$name.conf"; then echo "ok - $name"; else echo "not ok - $name"; status=1; fi
done
exit \${status:-0}\n`;
  return { "check.sh": script, ...Object.fromEntries(names.map((name) => [`${name}.conf`, "wrong\n"])) };
}

export function writing(path: string, text: string): string {
  return `WRITE ${path}\n${toCodeBlock(text)}\n`;
}

export function promptOf({ messages }: Pick<SayRequest, "messages">): string {
  return messages.map(({ content }) => content).join("\n");
}

export function eventsOf<Type extends SwarmEvent["type"]>(
  { log }: { readonly log: readonly (SwarmEvent | EngineEvent<Task>)[] },
  type: Type,
): SwarmEventByType<Type>[] {
  return log.filter((event): event is SwarmEventByType<Type> => event.type === type);
}

export function resultsOf(played: Pick<Solving, "log">): TaskResult[] {
  return eventsOf(played, "tried").map(({ attempt }) => attempt.result);
}

async function taskIn(shop: Workshop, { files, access = {}, ...keys }: Written): Promise<Task> {
  const { files: _none, ...task } = taskSchema.parse({ goal: "Put it right.", verify: "sh check.sh", ...keys });
  const origin = await shop.write(null, new Map(Object.entries(files)));
  return { ...task, title: "A task", origin, start: origin, access };
}

/** Plays a task with real commands, and a scripted model of free latitude unless the setup says otherwise. */
export async function solving(
  written: Written,
  say: Script["say"],
  setup: Setup = {},
): Promise<Solving & { readonly model: ScriptedModel; readonly shop: Workshop }> {
  const [shop, model] = [workshop(), scriptedModel({ say })];
  const profile = { latitude: "free", ...setup.profile } as const;
  return {
    ...(await playInMemory(createSwarm(shop), await taskIn(shop, written), { model, ...setup, profile })),
    model,
    shop,
  };
}
