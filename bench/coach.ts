// Does the coach name a planted mistake at its turn, and leave a clean play alone?
//   npx tsx bench/coach.ts [tuning] [--model NAME] [--base-url URL] [--results FILE] [--most N]
// The other side is played with no model, and a script gives each line's move, so only the coach is measured.
import type { Event } from "../src/core/event.js";
import type { Protocol } from "../src/core/protocol.js";
import { playInMemory, type Setup } from "../src/engine/play.fixture.js";
import { rankMistakes } from "../src/protocols/conference/coach/mistakes.js";
import { createHeard } from "../src/protocols/conference/coach/questions.js";
import { judgeWords } from "../src/protocols/conference/coach/reading.js";
import { playScript } from "../src/protocols/conference/coach/script.fixture.js";
import { type Play, readPlay } from "../src/protocols/conference/coach/turns.js";
import { HELD_OUT } from "./coach/held-out.js";
import type { ScriptedPlay } from "./coach/play.js";
import { TUNING } from "./coach/tuning.js";
import { measure, share } from "./resumable.js";

type Answers = Awaited<ReturnType<typeof judgeWords>>;

interface Trial {
  /** Each as kind@line. */
  readonly planted: string | null;
  readonly found: readonly string[];
  readonly foundByCode: readonly string[];
}

/** The coach's questions alone, without its better words. */
async function judge(play: Play, setup: Setup): Promise<Answers> {
  let answers: Answers | undefined;
  const protocol: Protocol<null, null, Event> = {
    name: "coach-bench",
    initial: () => null,
    fold() {},
    next: () => (answers ? [] : [{ id: "judge", actor: "Coach" }]),
    async act(_step, _view, { voice }) {
      answers = voice ? await judgeWords(play, voice) : {};
      return [{ type: "judged" }];
    },
    rule: () => [],
    outcome: () => null,
  };
  const { run } = await playInMemory(protocol, null, setup);
  if (!answers) throw new Error((run.pause ?? run.failure)?.reason);
  return answers;
}

async function tryPlay({ scenario, lines, planted, patience }: ScriptedPlay, setup: Setup): Promise<Trial> {
  const { log, actor } = await playScript(scenario, lines, { patience });
  const play = readPlay(log, actor);
  const speeches = play.turns.filter(({ act }) => act === "spoke");
  if (planted && planted.line >= speeches.length) throw new Error("The talks ended before the planted line.");
  const list = (answers?: Answers): string[] =>
    rankMistakes(play, createHeard(answers)).map(({ kind, turn }) => `${kind}@${speeches.indexOf(turn)}`);
  return {
    planted: planted ? `${planted.kind}@${planted.line}` : null,
    found: list(await judge(play, setup)),
    foundByCode: list(),
  };
}

const isTuning = process.argv.includes("tuning");
const trials = await measure(isTuning ? "coach-tuning" : "coach", isTuning ? TUNING : HELD_OUT, tryPlay);
const [flawed, clean] = [trials.filter(({ planted }) => planted), trials.filter(({ planted }) => !planted)];
for (const [label, key] of [
  ["With the model", "found"],
  ["Code alone", "foundByCode"],
] as const) {
  share(`${label}, named at its turn`, flawed, (trial) => trial[key].includes(trial.planted ?? ""));
  share(`${label}, another fault found beside it`, flawed, (trial) =>
    trial[key].some((each) => each !== trial.planted),
  );
  share(`${label}, fault found in a clean play`, clean, (trial) => trial[key].length > 0);
}
