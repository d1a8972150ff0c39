import { Pause } from "../../core/errors.js";

/**
 * Works on items in order, `width` at a time. After an error nothing new starts, but work in progress has been paid
 * for, so it ends before the error is thrown. A failure outranks a pause.
 */
export async function inParallel<T, R>(
  items: readonly T[],
  width: number,
  work: (item: T) => Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  const errors: unknown[] = [];
  const queue = items.entries();
  async function worker(): Promise<void> {
    for (const [at, item] of queue) {
      if (errors.length > 0) return;
      try {
        results[at] = await work(item);
      } catch (error) {
        errors.push(error);
      }
    }
  }
  await Promise.all(Array.from({ length: width }, worker));
  if (errors.length > 0) throw errors.find((error) => !(error instanceof Pause)) ?? errors[0];
  return results;
}
