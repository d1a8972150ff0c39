import { Pause } from "../../core/errors.js";

/**
 * Works on items in order, `width` at a time. After an error nothing new starts, but work in progress has been paid
 * for, so it ends before the error is thrown. A failure outranks a pause.
 */
export async function inParallel<T, R>(
  items: readonly T[],
  width: number | (() => number),
  work: (item: T) => Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  const errors: unknown[] = [];
  let busy = 0;
  let freed = (): void => {};
  const oneEnds = (): Promise<void> =>
    new Promise((resolve) => {
      freed = resolve;
    });
  for (const [at, item] of items.entries()) {
    while (busy >= (typeof width === "number" ? width : width())) await oneEnds();
    if (errors.length > 0) break;
    busy += 1;
    void (async () => {
      try {
        results[at] = await work(item);
      } catch (error) {
        errors.push(error);
      }
      busy -= 1;
      freed();
    })();
  }
  while (busy > 0) await oneEnds();
  if (errors.length > 0) throw errors.find((error) => !(error instanceof Pause)) ?? errors[0];
  return results;
}
