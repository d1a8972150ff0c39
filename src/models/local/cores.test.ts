import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { withCores } from "./cores.js";

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "dissensus-cores-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("a run that waits gets the next turn, though the other has more calls to make", async () => {
  const folder = scratch();
  const order: string[] = [];
  const onWait = vi.fn();
  const call = (name: string) => async () => void order.push(name);
  let waiter: Promise<void> | undefined;
  await withCores(
    async () => {
      waiter = withCores(call("short run"), { onWait }, folder);
      await vi.waitUntil(() => onWait.mock.calls.length > 0, 30_000);
      order.push("study");
    },
    {},
    folder,
  );
  await Promise.all([withCores(call("study again"), {}, folder), waiter]);
  expect(order).toEqual(["study", "short run", "study again"]);
  expect(readdirSync(folder)).toEqual([]);
});

test("an interruption ends the wait, and a failed call frees the cores", async () => {
  const folder = scratch();
  const stop = new AbortController();
  const never = vi.fn();
  const waiting = { signal: stop.signal, onWait: () => stop.abort("stop") };
  await expect(withCores(() => withCores(never, waiting, folder), {}, folder)).rejects.toBe("stop");
  expect(never).not.toHaveBeenCalled();
  expect(readdirSync(folder)).toEqual([]);
});

test("a folder that cannot be written is named", async () => {
  const missing = join(scratch(), "missing");
  await expect(withCores(vi.fn(), {}, missing)).rejects.toMatchObject({
    code: "model.folder",
    message: expect.stringContaining(missing),
  });
});
