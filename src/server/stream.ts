import { z } from "@hono/zod-openapi";
import type { Context } from "hono";
import { streamSSE } from "hono/streaming";
import type { StreamMessage } from "../app/service/follow.js";
import { unlessDeleted } from "../core/store.js";
import { parseInput } from "./errors.js";

export const STREAM = "text/event-stream";

/** Proxies close a connection that has been silent for a minute or so. */
const HEARTBEAT_MILLISECONDS = 15_000;

const seq = z.coerce.number().int().min(0);

export const streamQuery = z.object({ from: seq.optional().describe("The first seq to send; 0 by default.") });

/** A client that reconnects repeats its address, so its header outranks the query. */
export function readStartPosition(context: Context, from = 0): number {
  const last = context.req.header("last-event-id");
  return last ? parseInput(z.object({ "Last-Event-ID": seq }), { "Last-Event-ID": last })["Last-Event-ID"] + 1 : from;
}

/** Whatever stops the first message is answered as an error, before the stream begins. */
export async function sendStream(context: Context, messages: AsyncGenerator<StreamMessage>): Promise<Response> {
  let next = await messages.next();
  // Nothing would read the stream, so it would never end.
  if (context.req.method === "HEAD") return context.body(null, 200, { "Content-Type": STREAM });
  context.header("X-Accel-Buffering", "no");
  return streamSSE(context, async (stream) => {
    const heartbeat = setInterval(() => void stream.write(":\n\n"), HEARTBEAT_MILLISECONDS);
    try {
      for (; !next.done; next = await messages.next()) {
        const { kind, data } = next.value;
        const id = "seq" in next.value ? next.value.seq?.toString() : undefined;
        await stream.writeSSE({ event: kind, data: JSON.stringify(data), id });
      }
    } catch (error) {
      // The client that reconnects is told that the run has gone.
      unlessDeleted(error);
    } finally {
      clearInterval(heartbeat);
    }
  });
}
