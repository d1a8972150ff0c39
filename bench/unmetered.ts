import type { CallContext } from "../src/core/model.js";

/** For a baseline that asks a model directly, with no run and no budget. */
export const UNMETERED: CallContext = { signal: new AbortController().signal, reserve: async () => async () => {} };
