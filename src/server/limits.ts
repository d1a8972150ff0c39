import type { Context } from "hono";
import { bodyLimit } from "hono/body-limit";
import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
import { DissensusError } from "../core/errors.js";
import type { Caller } from "./access.js";

/** The largest document, in base64, fits an operator's body. Rates are per caller and minute. */
export const LIMITS = {
  bytes: { operator: 36_000_000, seat: 16_000, student: 1000, stranger: 0 },
  requests: { operator: 1200, seat: 240, student: 240, stranger: 60 },
  work: 60,
  streams: { operator: 100, seat: 8, student: 0, stranger: 0 },
};

export interface ServerLimits {
  request(caller: Caller, context: Context): Promise<void>;
  work(caller: Caller, context: Context): Promise<void>;
  /** Counts a stream until the signal aborts. */
  stream(caller: Caller, signal: AbortSignal): void;
}

export function openLimits(): ServerLimits {
  const perMinute = (points: number): RateLimiterMemory => new RateLimiterMemory({ points, duration: 60 });
  const { operator, seat, student, stranger } = LIMITS.requests;
  const requests = {
    operator: perMinute(operator),
    seat: perMinute(seat),
    student: perMinute(student),
    stranger: perMinute(stranger),
  };
  const work = perMinute(LIMITS.work);
  const streams = new Map<string, number>();

  async function spend(limiter: RateLimiterMemory, what: string, key: string, context: Context): Promise<void> {
    await limiter.consume(key).catch((refusal: unknown) => {
      if (!(refusal instanceof RateLimiterRes)) throw refusal;
      const seconds = Math.ceil(refusal.msBeforeNext / 1000);
      context.header("Retry-After", String(seconds));
      throw new DissensusError(
        "access.rate",
        `The limit is ${limiter.points} ${what} a minute.`,
        `Try again in ${seconds} s.`,
      );
    });
  }

  return {
    request: ({ role, key }, context) => spend(requests[role], "requests", key, context),
    work: ({ key }, context) => spend(work, "requests for work", key, context),
    stream({ role, key }, signal) {
      const count = (by: number): unknown => streams.set(key, (streams.get(key) ?? 0) + by);
      if ((streams.get(key) ?? 0) >= LIMITS.streams[role]) {
        throw new DissensusError("access.rate", `The limit is ${LIMITS.streams[role]} streams at once.`, "Close one.");
      }
      if (signal.aborted) return;
      count(1);
      signal.addEventListener("abort", () => count(-1));
    },
  };
}

/** Refuses a body by its declared length if it has one, and else as soon as it has run over. */
export async function getBody({ role }: Caller, context: Context): Promise<ArrayBuffer> {
  const maxSize = LIMITS.bytes[role];
  const onError = (): never => {
    const message = `The body is larger than ${maxSize.toLocaleString("en")} bytes.`;
    throw new DissensusError("input.too-large", message, "Send less, such as only the part that is to be discussed.");
  };
  await bodyLimit({ maxSize, onError })(context, async () => {});
  return context.req.arrayBuffer();
}
