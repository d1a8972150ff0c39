import { BlockList, isIP } from "node:net";
import type { HttpBindings } from "@hono/node-server";
import type { Context, MiddlewareHandler } from "hono";
import { findStudent, type StudentPlace } from "../app/classes/records.js";
import { getSeat, isSameToken, type PersonSeat } from "../app/service/seats.js";
import { DissensusError } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { isOtherUser } from "./peer.js";

export interface AccessGate {
  /** With none, the user who started the server is its operator. */
  readonly tokens: readonly string[];
  /** The server listens on loopback only. */
  readonly loopback: boolean;
  /** The address at which people reach it, as through a proxy. */
  readonly url?: URL;
}

/** `key` tells callers apart, for their rates. */
export type Caller =
  | { readonly role: "operator" | "stranger"; readonly key: string }
  | { readonly role: "seat"; readonly key: string; readonly seat: PersonSeat }
  | { readonly role: "student"; readonly key: string; readonly student: StudentPlace };

const SHORTEST_TOKEN = 24;
const MAKE_ONE = `Set DISSENSUS_TOKENS to random text, such as the output of: node -p "crypto.randomUUID()"`;

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

function isLoopback(host: string): boolean {
  const bare = host.replace(/^\[(.*)\]$/, "$1");
  return bare === "localhost" || (isIP(bare) !== 0 && LOOPBACK.check(bare, isIP(bare) === 6 ? "ipv6" : "ipv4"));
}

/** Refuses any set-up that other machines could reach without a token. */
export function createGate(host: string, address: string | undefined, listed = ""): AccessGate {
  const tokens = listed.split(/[\s,]+/).filter((token) => token !== "");
  if (tokens.some((token) => token.length < SHORTEST_TOKEN || /[^!-~]/.test(token))) {
    const message = `Each token in DISSENSUS_TOKENS must have at least ${SHORTEST_TOKEN} characters, all of them ASCII.`;
    throw new DissensusError("input.tokens", message, MAKE_ONE);
  }
  const url = address !== undefined && URL.canParse(address) ? new URL(address) : undefined;
  if (address !== undefined && (!url || !/^https?:$/.test(url.protocol) || url.pathname !== "/")) {
    const remedy = "For example: --url https://rehearse.example.org";
    throw new DissensusError("input.usage", "--url must be an http or https address, with no path.", remedy);
  }
  const loopback = isLoopback(host);
  if (tokens.length === 0 && (!loopback || (url && !isLoopback(url.hostname)))) {
    const message = `Other machines could reach the server at ${url?.host ?? host}, so it needs tokens.`;
    throw new DissensusError("input.tokens", message, MAKE_ONE);
  }
  return { tokens, loopback, url };
}

/** Keeps out pages from other sites, including one whose name has been pointed at this machine. */
export function requireSameSite({ loopback, url }: AccessGate): MiddlewareHandler {
  return async (context, next) => {
    const { host, hostname } = new URL(`http://${context.req.header("host")}`);
    const known = isLoopback(hostname) || hostname === url?.hostname || (!loopback && !url);
    if (!known) {
      const remedy = "Use the address that the server printed, or give it the public one with --url.";
      throw new DissensusError("access.host", "The request is addressed to another host.", remedy);
    }
    const origin = context.req.header("origin");
    if (origin !== undefined && origin !== `http://${host}` && origin !== url?.origin) {
      const remedy = "Call the server from its own pages or from a program. Behind a proxy, start it with --url.";
      throw new DissensusError("access.origin", "The request comes from another site's page.", remedy);
    }
    await next();
  };
}

/** A token that is wrong never falls back to no token, which on loopback would be the operator. */
export async function identifyCaller(
  { tokens }: AccessGate,
  store: Store,
  context: Context,
  address: string,
): Promise<Caller> {
  const header = context.req.header("authorization");
  const token = /^Bearer +(\S+)$/i.exec(header ?? "")?.[1] ?? "";
  const seat = await getSeat(store, token);
  if (seat) return { role: "seat", key: `seat ${seat.run} ${seat.actor}`, seat };
  const student = await findStudent(store, token);
  if (student) return { role: "student", key: `student ${student.class} ${student.student}`, student };
  const known = tokens.findIndex((each) => isSameToken(token, each));
  const { socket } = (context.env as HttpBindings).incoming;
  const isOperator = known >= 0 || (tokens.length === 0 && header === undefined && !(await isOtherUser(socket)));
  return isOperator ? { role: "operator", key: `operator ${known}` } : { role: "stranger", key: `stranger ${address}` };
}

export function admit({ role }: Caller, access: "anyone" | "seat" | "student" | "operator"): void {
  if (access === "anyone" || access === role) return;
  if (role === "stranger") {
    const remedy = 'Send "Authorization: Bearer TOKEN", with a token from the operator.';
    throw new DissensusError("access.token", "The token is missing or wrong.", remedy);
  }
  if (role === "seat")
    throw new DissensusError("access.seat", "A seat's token opens only that seat.", "Use the routes under /seat.");
  if (role === "student") {
    const remedy = "Use the routes under /student, which give the token of each attempt's seat.";
    throw new DissensusError("access.student", "A student's token opens only that student's attempts.", remedy);
  }
  if (access === "student")
    throw new DissensusError("access.student", "This route is for a student.", "Send a token from /classes/{class}.");
  throw new DissensusError("access.seat", "This route is for a seat.", "Send a token from /runs/{id}/seats.");
}
