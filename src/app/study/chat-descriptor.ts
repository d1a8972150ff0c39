import type { Descriptor } from "../../core/descriptor.js";
import { DissensusError } from "../../core/errors.js";
import type { EngineEvent, Logged } from "../../core/event.js";
import type { Result } from "../../core/lens.js";
import { getModel, NO_MODEL } from "../../core/settings.js";
import { privateName } from "../../core/sharing.js";
import type { Line } from "../../core/watcher.js";
import type { ChatName } from "../../lab/controls/names.js";
import { type ChatStep, createChatLens, createChatProtocol } from "../../lab/controls/protocol.js";
import type { ChatEvent, ChatScenario, ControlChat } from "../../lab/controls/state.js";
import { type Block, bullets, heading, mainHeading, text } from "../../report/blocks.js";
import { renderMarkdown } from "../../report/markdown.js";

/** Nothing keeps a secret out of a chat, and its polls are private. */
const TRANSCRIPT = privateName("transcript.md");

const WHAT: Readonly<Record<ChatName, string>> = {
  plain: "an ordinary group chat, with a role prompt for each actor and a shared history",
  masks: "one context that holds every brief and writes every part",
  alone: "no talk: each actor decides by itself",
};

function toLines(event: Logged<ChatEvent | EngineEvent<ChatScenario>>, { meeting, at }: ControlChat): Line[] {
  const topic = meeting?.topics.find(({ id }) => id === at?.topic);
  if (event.type === "round-began") {
    return [
      event.round === 0
        ? { kind: "heading", text: topic?.question ?? "" }
        : { kind: "subheading", text: `Round ${event.round}` },
    ];
  }
  if (event.type === "said") return [{ kind: "speech", actor: event.actor, text: event.text || "(No reply.)" }];
  if (event.type === "told") return [{ kind: "note", text: event.text }];
  if (event.type !== "polled") return [];
  return [
    { kind: "note", text: `Poll of ${event.actor}: ${topic?.options[event.standing.held ?? ""] ?? "no answer"}` },
  ];
}

function toBlock(line: Line): Block {
  if (line.kind === "speech") return text([{ strong: `${line.actor}:` }, ` ${line.text}`]);
  if (line.kind === "note") return bullets([line.text]);
  return line.kind === "heading" ? mainHeading(line.text) : heading(line.text);
}

function refuseOutsideStudy(name: ChatName): never {
  throw new DissensusError(
    "input.protocol",
    `"${name}" is a control, not a protocol.`,
    `Use: dissensus study FILE --controls ${name}`,
  );
}

/** Lets the runs of a study's chats be read and reported like any others. */
export function createChatDescriptor(
  name: ChatName,
): Descriptor<ChatScenario, ControlChat, ChatEvent, ChatStep, Result> {
  const protocol = createChatProtocol(name);
  const about = `The control "${name}": ${WHAT[name]}.`;
  return {
    protocol,
    lens: createChatLens(name),
    files: [TRANSCRIPT],
    prepare: () => refuseOutsideStudy(name),
    survey: () => refuseOutsideStudy(name),
    admit({ cast }, settings) {
      if (!cast?.actors.some((actor) => getModel(settings, actor.name) === NO_MODEL)) return;
      throw new DissensusError("input.model", `The control "${name}" needs a model.`, "Use --model local.");
    },
    lines: toLines,
    stage: ({ at }) => (at ? `Round ${at.round}` : "Preparing"),
    deliverables({ run, log }) {
      const chat = protocol.initial();
      const lines = log.flatMap((event) => {
        protocol.fold(chat, event);
        return toLines(event, chat).map(toBlock);
      });
      const blocks = [text(`${about} Every word is simulated.`), ...lines];
      return [{ name: TRANSCRIPT, content: renderMarkdown({ title: run.title, sharing: "private", blocks }) }];
    },
    summary: ({ run }) => [about, ...(run.outcome ? [`The last polls show ${run.outcome.label}.`] : [])],
  };
}
