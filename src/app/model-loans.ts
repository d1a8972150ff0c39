import type { Model } from "../core/model.js";
import { parseName } from "../models/name.js";

interface Loan {
  readonly model: Promise<Model>;
  borrowers: number;
  timer?: NodeJS.Timeout;
}

const loans = new Map<string, Loan>();
let lingering = 0;

const IDLE_MILLISECONDS = 600_000;

/** A server or a worker keeps the embedded model loaded for a while after its last use, as between a person's turns. */
export function keepModelsWhileIdle(): void {
  lingering = IDLE_MILLISECONDS;
}

/** The embedded model takes gigabytes and every core, so all the runs of one process share one copy of it. */
export async function lendModel(name: string, window: number, open: () => Promise<Model>): Promise<Model> {
  if (parseName(name).kind !== "local") return open();
  const key = `${window} ${name}`;
  const loan = loans.get(key) ?? { model: open(), borrowers: 0 };
  loans.set(key, loan);
  clearTimeout(loan.timer);
  loan.borrowers += 1;
  const model = await loan.model.catch((error: unknown) => {
    loans.delete(key);
    throw error;
  });
  const unload = (): Promise<void> => {
    loans.delete(key);
    return model.close();
  };
  return {
    ...model,
    async close() {
      loan.borrowers -= 1;
      if (loan.borrowers > 0) return;
      if (lingering === 0) return unload();
      loan.timer = setTimeout(() => unload().catch(() => undefined), lingering).unref();
    },
  };
}
