import { randomUUID } from "node:crypto";
import { DissensusError } from "../../core/errors.js";
import type { HeldOrder } from "../../core/held-orders.js";
import type { Budget } from "../../core/usage.js";
import { computeState } from "../../core/view.js";
import { buildNews, checkNews, type TypedNews } from "../../lab/fork/news.js";
import { DRAFT } from "../../scenario/draft/protocol.js";
import { type Changes, readPendingPlay, readShownRun } from "../background/pending.js";
import { getSubject } from "../inquiries/inquiry.js";
import { getRunDescriptor } from "../jobs.js";
import { usage } from "../options.js";
import { PREPARATION } from "../prepare/plan.js";
import { listHeldOrders, postVerdict, type ReviewOptions } from "../review.js";
import { changedSettings, listModels } from "../settings.js";
import { listSeatModels } from "./operator-limits.js";
import { type PlayableRun, requirePlayable } from "./permit.js";
import type { ResumeRequest } from "./requests.js";
import type { Service } from "./service.js";

/** Checks a resumption's changes before it is queued, so that an error reaches the caller. */
export async function readResumeChanges(
  { offer }: Service,
  permitted: PlayableRun,
  request: ResumeRequest = {},
): Promise<Changes> {
  const { run, log, settings, plan } = permitted;
  if (run.part) {
    const message = `Run ${run.id} is part of ${run.part.of}, whose budget it shares.`;
    throw new DissensusError("input.part-of-study", message, `Resume ${run.part.of}.`);
  }
  const limit = (key: keyof Budget): number =>
    (request[key] === undefined ? run.budget[key] : request[key]) ?? Infinity;
  const budget = offer.capped({
    maxRequests: limit("maxRequests"),
    maxTokens: limit("maxTokens"),
    maxCost: limit("maxCost"),
  });
  const others = plan ? plan.arms.flatMap((arm) => listModels(arm.settings)) : listSeatModels(settings.seats);
  const changes = { ...budget, ...offer.choose(request.model ?? settings.model, others) };
  if ((plan || run.protocol === PREPARATION) && changes.model !== settings.model) {
    const message = `A ${run.protocol} keeps its model, or its runs could not be compared.`;
    throw usage(message, "Resume it without a model, or start another.");
  }
  if (plan) return { ...changes, model: undefined, effort: undefined };
  const changed = await changedSettings(settings, changes);
  if ([DRAFT, PREPARATION].includes(run.protocol)) return changes;
  const descriptor = await getRunDescriptor(run.protocol);
  descriptor.admit(computeState(descriptor.protocol, log), changed);
  return changes;
}

/** Does nothing to a run that has finished. */
export async function resumeRun(service: Service, id: string, request: ResumeRequest): Promise<void> {
  const permitted = await requirePlayable(service, id);
  if (permitted.run.status === "finished") return;
  await service.players.play(permitted.run.id, await readResumeChanges(service, permitted, request));
}

/** The run stops as soon as its calls in flight do. */
export async function pauseRun({ store, players }: Service, id: string): Promise<void> {
  const due = await readPendingPlay(store, id);
  if (due || (await store.run(id)).status !== "running") return players.pause(id);
  const message = "The run is pausing already, or is being played by a study or another program.";
  throw new DissensusError("run.busy", message, "Stop it where it was started, or wait.");
}

/** The news arrives before the run's next step: at once while it plays, or when it is resumed. */
export async function announce(service: Service, id: string, typed: TypedNews): Promise<void> {
  checkNews(typed);
  const { run } = await requirePlayable(service, id);
  const { lens, protocol, log, seen, turns } = (await getSubject(service.store, id)).history;
  const refuse = (message: string, remedy: string) => new DissensusError("input.inject", message, remedy);
  if (!lens.announce) throw refuse(`A ${run.protocol} takes no news.`, "Start another with the news in its question.");
  if (run.part) throw refuse("A run in a study takes no news, or it could not be compared.", "Fork it instead.");
  if (seen.positions.length === 0) throw refuse("Nobody is there yet to hear the news.", "Wait for the first turn.");
  const last = turns.at(-1);
  const current = last?.decision?.topic ?? last?.speech?.topic ?? null;
  const news = buildNews(`news/${randomUUID()}`, typed, seen.cast, current);
  const state = computeState(protocol, log);
  if (run.status === "finished" || lens.canAct?.(news, state, run.status === "running") === false) {
    throw new DissensusError(
      run.status === "finished" ? "input.run-finished" : "run.too-late",
      "The news comes too late: those who would hear it have nothing left to decide.",
      "Fork the run from an earlier turn, and give the news there.",
    );
  }
  await service.store.post(run.id, lens.announce(news, state));
}

/** While a run plays, its log may still show an order whose verdict waits in the inbox. */
export async function listWaitingOrders({ store }: Service, id: string): Promise<HeldOrder[]> {
  const { status } = await readShownRun(store, id);
  const { held } = await listHeldOrders(id);
  return status === "running" ? [] : held;
}

export async function giveVerdict(
  service: Service,
  id: string,
  { verdict, order, note }: Pick<ReviewOptions, "verdict" | "order" | "note">,
): Promise<void> {
  const { store, players } = service;
  const changes = await readResumeChanges(service, await requirePlayable(service, id));
  if ((await readShownRun(store, id)).status === "running") {
    throw new DissensusError("run.busy", "The run is playing, so no order waits for review.", "Wait until it pauses.");
  }
  await postVerdict(store, id, { verdict, order, note, ...changes });
  await players.play(id, changes);
}
