import { EventSourceParserStream } from "eventsource-parser/stream";
import { useEffect, useState } from "react";
import type { Live } from "../../app/background/live.js";
import type { Run } from "../../app/result.js";
import type { StreamMessage } from "../../app/service/follow.js";
import type { RunScene } from "../../app/service/scene.js";
import type { SeatStanding } from "../../app/service/seats.js";
import type { Logged } from "../../core/event.js";
import { Refusal, send, UNREACHABLE } from "./request.js";

/** All that a stream has said so far. */
export interface Followed {
  /** With every line and note, and not only the latest. */
  readonly scene?: RunScene;
  readonly events: readonly Logged[];
  readonly run?: Run;
  readonly seat?: SeatStanding;
  readonly live: Live;
  /** The connection has dropped, and is being tried again. */
  readonly lost: boolean;
  readonly error?: Refusal;
}

const NOTHING: Followed = { events: [], live: { texts: [], progress: null }, lost: false };
const RETRY_MILLISECONDS = 1500;
const PASSING = [UNREACHABLE, "access.rate"];

/** A list that gains nothing keeps its identity, so that it is not drawn again. */
function append<Item>(before: readonly Item[] = [], added: readonly Item[]): readonly Item[] {
  return added.length > 0 ? [...before, ...added] : before;
}

function withMessage(last: Followed, message: StreamMessage): Followed {
  if (message.kind === "event") return { ...last, events: [...last.events, message.data] };
  if (message.kind !== "scene") return { ...last, [message.kind]: message.data };
  const [lines, notes] = [append(last.scene?.lines, message.data.lines), append(last.scene?.notes, message.data.notes)];
  return { ...last, scene: { ...message.data, lines, notes } };
}

/** Follows a stream until its run has finished, and goes on from where it was after any break. */
export function useStream(path: string, token?: string): Followed {
  const key = JSON.stringify([path, token]);
  const [state, setState] = useState({ key, followed: NOTHING });

  useEffect(() => {
    let [followed, lastId, over] = [NOTHING, "", false];
    let connection = new AbortController();
    const show = (next: Followed): void => {
      followed = next;
      setState({ key, followed });
    };

    async function read(signal: AbortSignal): Promise<void> {
      const { body } = await send(path, { token, signal, headers: lastId ? { "last-event-id": lastId } : {} });
      show({ ...followed, lost: false, live: NOTHING.live });
      const reader = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
      for (let next = await reader?.read(); next?.value && !signal.aborted; next = await reader?.read()) {
        lastId = next.value.id ?? lastId;
        show(withMessage(followed, { kind: next.value.event, data: JSON.parse(next.value.data) } as StreamMessage));
        over = (followed.run ?? followed.seat)?.status === "finished";
      }
    }

    async function follow(signal: AbortSignal): Promise<void> {
      while (!over && !signal.aborted) {
        const error = await read(signal).catch((thrown: unknown) => thrown);
        if (over || signal.aborted) return;
        if (error instanceof Refusal && !PASSING.includes(error.code)) return show({ ...followed, error });
        show({ ...followed, lost: true });
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      }
    }

    // A browser has six connections to a server for all of its tabs, so a hidden tab gives its own back.
    function reconnect(): void {
      connection.abort();
      connection = new AbortController();
      if (!document.hidden) void follow(connection.signal);
    }

    reconnect();
    document.addEventListener("visibilitychange", reconnect);
    return () => {
      document.removeEventListener("visibilitychange", reconnect);
      connection.abort();
    };
  }, [key, path, token]);

  return state.key === key ? state.followed : NOTHING;
}
