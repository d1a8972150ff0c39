/**
 * Changes a small state that processes share, as if nobody else did meanwhile, and gives what `change` returns.
 * `change` edits a copy in place. It may be called again, even on a state that already holds its edit.
 */
export type Revise<State> = <T>(change: (state: State) => T) => Promise<T>;

/** A claim on something shared lapses unless its process renews it, so that a dead process holds nothing for long. */
export const CLAIM_MILLISECONDS = 8000;
export const RENEWAL_MILLISECONDS = CLAIM_MILLISECONDS / 4;

const TICK_MILLISECONDS = 40;

/** Until the next tick of the clock. Those who wait for it wake together, so their changes go to the store as one. */
export function untilTick(period = TICK_MILLISECONDS): number {
  return period - (Date.now() % period);
}

/** For a state that only this process has. */
export function reviseInMemory<State>(state: State): Revise<State> {
  return async (change) => change(state);
}
