import { seeded, shuffled } from "../../../../core/random.js";
import { type ScriptedModel, scriptedModel } from "../../../../models/scripted.fixture.js";
import { type Asked, chairSensibly, playSensibly, type Reply, writeFreeReply } from "../../free.fixture.js";

/** Stays on each topic for all of its rounds and puts nothing before time is up, as an estimate assumes. */
function chairAtLength(asked: Asked): Reply {
  const task = asked.task.split("\n\n").at(-1) ?? "";
  const [, round, most, topic] = /After round (\d+) of at most (\d+): ([^\s:]+):/.exec(task) ?? [];
  const staysOn = Number(round) < Number(most) && task.includes("for single topics") && !asked.sentBack;
  if (staysOn) return { action: "discuss", topic };
  const reply = chairSensibly(asked);
  return reply.action === "put" && !task.includes("Time is up") ? { action: "draft", vote: true } : reply;
}

/** Gives replies of a realistic length that pass the checks, by shuffling the words of each request's task. */
export function talker(words: number): ScriptedModel {
  return scriptedModel({
    say(request) {
      const { messages, seed, schema, prefill = "" } = request;
      const task = messages.at(schema ? 0 : -1)?.content.match(/[a-z]{3,}/g) ?? [];
      const text = (count: number) =>
        `${shuffled(seeded(seed, `${count}`), task)
          .slice(0, count)
          .join(" ")}.`;
      if (!schema) return `${prefill} ${text(words)}`.trim();
      const write = (reply: Reply, length: number): Reply => ({ ...reply, notes: text(45), speech: text(length) });
      const free = writeFreeReply(request, {
        actor: (asked) => write(playSensibly(asked), asked.purpose === "turn" ? words : 25),
        chair: (asked) => write(chairAtLength(asked), 25),
      });
      return free ?? JSON.stringify({ summary: text(100) });
    },
    // It finds no secret in a speech, since an estimate is of a run that retries nothing.
    weigh: ({ choices }) =>
      ["no", "hidden"].includes(choices[0] ?? "")
        ? [1, 0]
        : choices.map((_, index) => (index === 0 ? 0.4 : 0.6 / (choices.length - 1))),
  });
}
