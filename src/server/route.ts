import type { Context } from "hono";
import type { ZodObject, ZodType, z } from "zod";
import type { StudentPlace } from "../app/classes/records.js";
import type { PersonSeat } from "../app/service/seats.js";
import type { Service } from "../app/service/service.js";

type Frozen<T> = unknown extends T ? T : T extends object ? { readonly [Key in keyof T]: Frozen<T[Key]> } : T;

/** What a handler is given. `id` is the full id of the run in the path, or of the seat's run. */
export interface RouteRequest<Body, Query> {
  readonly service: Service;
  readonly context: Context;
  readonly id: string;
  readonly seat: PersonSeat;
  readonly student: StudentPlace;
  readonly body: Body;
  readonly query: Query;
  /** Aborts when the caller has gone, or the server stops. */
  readonly signal: AbortSignal;
  /** Aborts only when the server stops. */
  readonly closing: AbortSignal;
  /** Runs `submit` once for the request's idempotency key, and gives the id that it gave. */
  once(submit: () => Promise<string>): Promise<string>;
}

/** One operation: the same data makes the handler, its access rule and its entry in the OpenAPI file. */
interface Operation<Body, Query, Result extends ZodType> {
  readonly name: string;
  readonly summary: string;
  /** Who may call it; the operator by default. */
  readonly access?: "anyone" | "seat" | "student";
  /** `submits` stores new work and takes an idempotency key. Both count against the rate of work. */
  readonly work?: "submits" | "asks";
  readonly body?: ZodType<Body>;
  readonly query?: ZodObject & ZodType<Query>;
  /** The schema of its JSON, or the media type of anything else. */
  readonly result: Result | string;
  readonly status?: 200 | 202;
  handle(asked: RouteRequest<Body, Query>): Promise<Frozen<z.output<Result>> | Response>;
}

export interface Route extends Operation<unknown, unknown, ZodType> {
  readonly method: "get" | "post" | "delete";
  /** With parameters in braces, as OpenAPI writes them. */
  readonly path: string;
}

/** Has the compiler check a handler against its schemas. */
function defineMethod(method: Route["method"]) {
  return <Body, Query, Result extends ZodType = z.ZodNever>(path: string, operation: Operation<Body, Query, Result>) =>
    ({ method, path, ...operation }) as Route;
}

export const route = { get: defineMethod("get"), post: defineMethod("post"), delete: defineMethod("delete") };
