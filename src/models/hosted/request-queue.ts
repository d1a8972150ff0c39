import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { CLAIM_MILLISECONDS, RENEWAL_MILLISECONDS, type Revise, untilTick } from "../../core/revise.js";
import { Failure } from "./failure.js";

interface QueuePlace {
  readonly id: string;
  /** Its process's limit on requests in flight. The lowest limit among the tickets applies to all. */
  cap: number;
  until: number;
  sent?: true;
}

/** The requests of all processes to one address: those in flight, and those that wait, in the order of their coming. */
export interface RequestQueue {
  tickets?: QueuePlace[];
  coolUntil?: number;
  /** When the rate allows the next request. */
  nextAt?: number;
}

/** What this process knows of the address. */
export interface Terms {
  readonly perMinute: number;
  cap(): number;
  coolUntil(): number;
}

/** The process's own ticket, renewed, or a new one at the back if it has lapsed. */
function takeTicket(line: RequestQueue, id: string, cap: number, now: number): QueuePlace {
  line.tickets = (line.tickets ?? []).filter((ticket) => ticket.id === id || ticket.until > now);
  const ticket = line.tickets.find((each) => each.id === id) ?? { id, cap, until: 0 };
  if (ticket.until === 0) line.tickets.push(ticket);
  if (ticket.until <= now + CLAIM_MILLISECONDS - RENEWAL_MILLISECONDS / 2) ticket.until = now + CLAIM_MILLISECONDS;
  ticket.cap = cap;
  return ticket;
}

/** Admits the request if it can, and otherwise says how long to wait, and how much of a cooldown is left. */
function tryToSend(line: RequestQueue, id: string, terms: Terms): { wait: number; cooling: number } | undefined {
  const now = Date.now();
  const own = takeTicket(line, id, terms.cap(), now);
  if (own.sent) return undefined;
  const { tickets = [], coolUntil = 0, nextAt = 0 } = line;
  const place = tickets.indexOf(own);
  const ahead = tickets.filter(({ sent }, at) => sent || at < place).length;
  const wait = Math.max(coolUntil, nextAt) - now;
  if (wait > 0) return { wait, cooling: coolUntil - now };
  if (tickets.some(({ cap }) => ahead >= cap)) return { wait: untilTick(), cooling: 0 };
  // Under a rate limit the longest waiter goes first, or the processes that poll most often would take every turn.
  if (terms.perMinute !== Infinity) {
    if (tickets.slice(0, place).some(({ sent }) => !sent)) return { wait: untilTick(), cooling: 0 };
    line.nextAt = now + 60_000 / terms.perMinute;
  }
  own.sent = true;
  return undefined;
}

/** Runs `request` in its turn. Throws a `Failure` rather than wait out a cooldown above `longestWait`. */
export async function sendInTurn<T>(
  revise: Revise<RequestQueue>,
  terms: Terms,
  request: () => Promise<T>,
  signal: AbortSignal,
  longestWait: number,
): Promise<T> {
  const id = randomBytes(6).toString("base64url");
  let renewal: NodeJS.Timeout | undefined;
  try {
    for (;;) {
      const delay = await revise((line) => tryToSend(line, id, terms));
      if (!delay) break;
      if (delay.cooling > longestWait)
        throw new Failure("limited", "An earlier request met its rate limit.", { wait: delay.cooling });
      await sleep(Math.ceil(Math.min(delay.wait, RENEWAL_MILLISECONDS)), undefined, { signal });
    }
    const renew = (line: RequestQueue): void => {
      takeTicket(line, id, terms.cap(), Date.now()).sent = true;
    };
    renewal = setInterval(() => revise(renew).catch(() => undefined), RENEWAL_MILLISECONDS);
    return await request();
  } finally {
    clearInterval(renewal);
    // A failure here is ignored: the ticket expires by itself, and the reply must not be lost.
    await revise((line) => {
      line.tickets = line.tickets?.filter((ticket) => ticket.id !== id);
      line.coolUntil = Math.max(line.coolUntil ?? 0, terms.coolUntil());
    }).catch(() => undefined);
  }
}
