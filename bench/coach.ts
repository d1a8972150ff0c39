// Does the coach name a planted mistake at its turn, and leave a clean play alone?
//   npx tsx bench/coach.ts [tuning] [code] [--model NAME] [--base-url URL] [--results FILE] [--most N]
// With "code", the coach has no model either.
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

async function tryPlay({ scenario, lines, planted, patience }: ScriptedPlay, setup?: Setup): Promise<Trial> {
  const { log, actor } = await playScript(scenario, lines, { patience });
  const play = readPlay(log, actor);
  const speeches = play.turns.filter(({ act }) => act === "spoke");
  if (planted && planted.line >= speeches.length) throw new Error("The talks ended before the planted line.");
  const heard = createHeard(setup && (await judge(play, setup)));
  return {
    planted: planted ? `${planted.kind}@${planted.line}` : null,
    found: rankMistakes(play, heard).map(({ kind, turn }) => `${kind}@${speeches.indexOf(turn)}`),
  };
}

const [bench, plays] = process.argv.includes("tuning") ? ["coach-tuning", TUNING] : ["coach", HELD_OUT];
const trials = process.argv.includes("code")
  ? await Promise.all(plays.map((play) => tryPlay(play)))
  : await measure(bench, plays, tryPlay);
const [flawed, clean] = [trials.filter(({ planted }) => planted), trials.filter(({ planted }) => !planted)];
for (const { planted, found } of trials)
  if (planted ? !found.includes(planted) : found.length > 0) console.log(`${planted ?? "Clean"}, found: ${found}`);
share("Named at its turn", flawed, ({ planted, found }) => found.includes(planted ?? ""));
share("Another fault found beside it", flawed, ({ planted, found }) => found.some((each) => each !== planted));
share("Fault found in a clean play", clean, ({ found }) => found.length > 0);
