import { DissensusError } from "../core/errors.js";
import type { ModelRefused } from "../core/event.js";
import { own } from "../core/groups.js";
import type { Answer, CallContext, Model, Question, Reply, SayRequest } from "../core/model.js";
import type { Profile } from "../core/profile.js";
import { seeded } from "../core/random.js";
import type { Command, Ran, Sandbox } from "../core/sandbox.js";
import type { Settings } from "../core/settings.js";
import type { Call, CommandCall, Lease, SayCall, Store, WeighCall } from "../core/store.js";
import { tracer } from "../core/tracer.js";
import { addUsage, NO_USAGE, type Usage } from "../core/usage.js";
import { identifyModel, identifyWeighing, openAnswerCache } from "./answers.js";
import type { BudgetLedger } from "./budget.js";
import { chooseEffort } from "./effort.js";
import { isOutage } from "./fallback.js";
import { callsOfAncestors } from "./fork.js";
import { computeHash } from "./hash.js";
import { findFault, type Health } from "./health.js";
import { afterGrace, interruption, throwIfInterrupted, toStop } from "./stop.js";

export interface LiveText {
  readonly step: string;
  readonly actor: string;
  /** The whole text so far. It is unchecked, and a retry starts it again. */
  readonly text: string;
}

interface StepCaller {
  readonly step: string;
  readonly actor: string;
  readonly model: string;
  readonly settings: Settings;
}

/** One act's line to its model and the sandbox. Its calls run one at a time, so their occurrences never depend on latency. */
export interface CallLine {
  readonly profile: Profile;
  say(purpose: string, request: Omit<SayRequest, "seed">, live: boolean, mayFail?: boolean): Promise<Reply>;
  run(purpose: string, command: Command, sandbox: Sandbox): Promise<Ran>;
  weigh(purpose: string, questions: readonly Question[]): Promise<Answer[]>;
  /** The calls so far that were refused. */
  readonly refusals: readonly ModelRefused[];
  /** Resolves when every call made so far has ended. */
  idle(): Promise<void>;
}

export interface RecordedCalls {
  /** A failed call adds its error to the batch's `errors`, and no call starts once there is one. */
  line(caller: StepCaller, errors: unknown[]): CallLine;
  /** The models whose quota or service has failed in this sitting. */
  readonly down: ReadonlySet<string>;
  /** The windows that have turned out smaller than their profiles said, by model. */
  readonly windows: ReadonlyMap<string, number>;
}

/** Failures that are about one request, and say nothing of the next. */
const OF_ONE_REQUEST = ["model.window", "model.rejected", "model.timeout"];

interface Resources {
  readonly store: Store;
  readonly lease: Lease;
  readonly ledger: BudgetLedger;
  readonly signal: AbortSignal;
  readonly health: Health;
  readonly models: (name: string) => Promise<Model>;
  readonly onText?: (text: LiveText) => void;
}

/** Adds up one call's requests. `close` charges in full any reservation that the model left open. */
function openMeter(ledger: BudgetLedger): BudgetLedger & { close(): Promise<Usage> } {
  let usage = NO_USAGE;
  const open = new Map<(used: Usage) => Promise<void>, Usage>();
  return {
    async reserve(most) {
      const settleRun = await ledger.reserve(most);
      const settle = async (used: Usage): Promise<void> => {
        if (!open.delete(settle)) return;
        usage = addUsage(usage, used);
        await settleRun(used);
      };
      open.set(settle, most);
      return settle;
    },
    async close() {
      await Promise.all([...open].map(([settle, most]) => settle({ ...most, estimated: true })));
      return usage;
    },
  };
}

/**
 * Makes calls that are budgeted, recorded when they return, and replayed when their step runs again, in this run or
 * in a fork of it. Only the very same request to the same model is replayed, so no reply is ever stale.
 */
export function openCalls({ store, lease, ledger, signal, health, models, onText }: Resources): RecordedCalls {
  const answersTo = openAnswerCache(store);
  const ancestral = callsOfAncestors(store, lease.run.id);
  const opened = new Map<string, Promise<Model>>();
  const down = new Set<string>();
  const windows = new Map<string, number>();
  const inFlight = afterGrace(signal);

  function open(name: string): Promise<Model> {
    const model = opened.get(name) ?? models(name);
    opened.set(name, model);
    return model;
  }

  function line({ step, actor, model, settings }: StepCaller, errors: unknown[]): CallLine {
    function profile(): Profile {
      const found = own(settings.profiles, model);
      if (!found) throw new Error(`The settings have no profile for the model "${model}".`);
      return found;
    }
    const source = identifyModel(model, settings);
    const refusals: ModelRefused[] = [];
    let earlier: Call[] | undefined;
    let inherited: Call[] | undefined;
    let occurrences = 0;
    let queue = Promise.resolve();

    function inTurn<T>(work: (occurrence: number) => Promise<T>): Promise<T> {
      const occurrence = occurrences++;
      const result = queue.then(() => work(occurrence));
      queue = result.then(
        () => undefined,
        (error) => void errors.push(error),
      );
      return result;
    }

    function review(call: Call): void {
      const by = call.kind === "say" ? call.reply?.refusal : call.kind === "weigh" ? call.refusal : undefined;
      if (by) refusals.push({ type: "model-refused", actor, purpose: call.purpose, by });
      health.count(call);
    }

    /** `perform` gives the reply, and `details` the rest of the record once it has. */
    async function recorded<C extends Call>(
      call: Pick<C, "kind" | "request" | "occurrence" | "purpose" | "hash"> & { readonly model?: string },
      perform: (context: CallContext) => Promise<NonNullable<C["reply"]>>,
      details?: () => Partial<C>,
    ): Promise<NonNullable<C["reply"]>> {
      const isSame = (made: Call): boolean =>
        made.reply !== null &&
        made.occurrence === call.occurrence &&
        made.hash === call.hash &&
        !(health.wasFailing && findFault(made));
      earlier ??= await lease.calls(step);
      const replayed = earlier.findLast(isSame);
      if (replayed?.reply) {
        review(replayed);
        return replayed.reply;
      }
      inherited ??= await ancestral(step);
      const reused = inherited.findLast(isSame);
      if (reused?.reply) {
        const hits = reused.kind === "weigh" ? { hits: reused.request.length } : {};
        await lease.record({ ...reused, ...hits, usage: NO_USAGE, milliseconds: 0 });
        review(reused);
        return reused.reply;
      }
      if (errors.length > 0) throw errors[0];
      throwIfInterrupted(signal);

      const meter = openMeter(ledger);
      const startedAt = new Date();
      async function record(result: Pick<Call, "reply" | "failure">): Promise<void> {
        const usage = await meter.close();
        const time = { startedAt: startedAt.toISOString(), milliseconds: Date.now() - startedAt.getTime() };
        const made = { step, actor, model, ...call, ...result, ...details?.(), usage, ...time } as Call;
        tracer.call(made);
        review(made);
        await lease.record(made);
      }
      const context: CallContext = {
        signal: inFlight,
        reserve: meter.reserve,
        effort: settings.effort ?? chooseEffort(call),
        onWindow: (tokens) => windows.set(model, tokens),
      };
      const reply = await perform(context).catch(async (cause: unknown) => {
        const error = signal.aborted ? interruption() : cause;
        if (isOutage(error)) down.add(model);
        await record({ reply: null, failure: toStop(error) });
        throw error;
      });
      await record({ reply });
      return reply;
    }

    return {
      get profile() {
        return profile();
      },
      run: (purpose, request, sandbox) =>
        inTurn((occurrence) =>
          recorded<CommandCall>(
            { kind: "command", model: "sandbox", occurrence, purpose, hash: computeHash(request), request },
            () => sandbox.run(request, signal),
          ),
        ),
      refusals,
      idle: () => queue,
      say: (purpose, unseeded, live, mayFail) =>
        inTurn((occurrence) => {
          // Not from the act's own stream, which must draw alike whether or not the act speaks.
          const seed = Math.floor(seeded(settings.seed, step, "call", String(occurrence))() * 2 ** 31);
          const request = { ...unseeded, seed };
          const stream = live && onText ? { onText: (text: string) => onText({ step, actor, text }) } : {};
          return recorded<SayCall>(
            { kind: "say", occurrence, purpose, hash: computeHash(source, request), request },
            async (context) => (await open(model)).say(request, { ...context, ...stream }),
          ).catch((error: unknown) => {
            if (!mayFail || !(error instanceof DissensusError) || !OF_ONE_REQUEST.includes(error.code)) throw error;
            return { text: "", cut: false, failure: error.message };
          });
        }),
      weigh: (purpose, request) =>
        inTurn(async (occurrence) => {
          const method = identifyWeighing(model, settings);
          let hits = request.length;
          let refusal: string | undefined;
          const answers = await recorded<WeighCall>(
            { kind: "weigh", occurrence, purpose, hash: computeHash(method, request), request },
            (context) =>
              answersTo(method, request, async (questions) => {
                hits -= questions.length;
                return (await open(model)).weigh(questions, {
                  ...context,
                  onRefusal: (by) => {
                    refusal = by;
                  },
                });
              }),
            () => ({ hits, ...(refusal && { refusal }) }),
          );
          return [...answers];
        }),
    };
  }

  return { line, down, windows };
}
