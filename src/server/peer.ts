import { readFile } from "node:fs/promises";
import type { Socket } from "node:net";

const ROOT = 0;
const ESTABLISHED = "01";

const verdicts = new WeakMap<Socket, Promise<boolean>>();

/** The user who owns the other end of a loopback connection, by Linux's tables in proc_net(5). Elsewhere it is unknown. */
export async function findPeerUser({ localPort = 0, remotePort = 0 }: Socket): Promise<number | undefined> {
  const [theirs, ours] = [remotePort, localPort].map((port) => `:${port.toString(16).toUpperCase().padStart(4, "0")}`);
  for (const table of ["/proc/net/tcp", "/proc/net/tcp6"]) {
    for (const line of (await readFile(table, "utf8").catch(() => "")).split("\n")) {
      const [, local, remote, state, , , , user] = line.trim().split(/\s+/);
      if (!local?.endsWith(theirs as string) || !remote?.endsWith(ours as string)) continue;
      // An end that has been closed is listed as root's, whoever had it.
      return state !== ESTABLISHED && Number(user) === ROOT ? Number.NaN : Number(user);
    }
  }
  return undefined;
}

/** Root can read the store anyway, and owns the relays of containers and virtual machines. */
export function isOtherUser(socket: Socket): Promise<boolean> {
  const verdict =
    verdicts.get(socket) ??
    findPeerUser(socket).then((user) => user !== undefined && user !== ROOT && user !== process.geteuid?.());
  verdicts.set(socket, verdict);
  return verdict;
}
