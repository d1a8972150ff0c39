import type { Event, Logged } from "./event.js";

/** How a log becomes a state. `fold` updates the state in place, so that a late turn costs what an early one did. */
export interface Folding<State, E extends Event> {
  initial(): State;
  /** Ignores types of event that it does not know, and never changes or shares a mutable part of an event. */
  fold(state: State, event: Logged<E>): void;
}

/** The only place where secrecy is decided. */
export function mayKnow(actor: string, event: Event): boolean {
  return event.audience === "all" || (event.audience?.includes(actor) ?? false);
}

/** The public view of a log: the events that every one of the actors may know. */
export function knownToAll<E extends Event>(actors: readonly string[], log: readonly E[]): E[] {
  return log.filter((event) => event.audience !== undefined && actors.every((actor) => mayKnow(actor, event)));
}

/** The whole truth: every event, folded. */
export function computeState<State, E extends Event>(folding: Folding<State, E>, log: readonly Logged<E>[]): State {
  const state = folding.initial();
  for (const event of log) folding.fold(state, event);
  return state;
}

/**
 * Makes views of a growing log. A view is the same fold as the state, over only the events that one actor may know,
 * so a protocol cannot leak by forgetting to hide a field. Each call folds only what is new for that actor.
 */
export function createViews<State, E extends Event>(
  folding: Folding<State, E>,
  log: readonly Logged<E>[],
): (actor: string) => State {
  const views = new Map<string, { state: State; read: number }>();
  return (actor) => {
    const view = views.get(actor) ?? { state: folding.initial(), read: 0 };
    views.set(actor, view);
    for (const event of log.slice(view.read)) if (mayKnow(actor, event)) folding.fold(view.state, event);
    view.read = log.length;
    return view.state;
  };
}
