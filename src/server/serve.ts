import { once, setMaxListeners } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { openService, type ServiceOptions } from "../app/service/service.js";
import { DissensusError } from "../core/errors.js";
import { createGate } from "./access.js";
import { createApi } from "./api.js";

export interface ServeOptions extends Omit<ServiceOptions, "isPersonal"> {
  readonly host: string;
  /** 0 picks a free one. */
  readonly port: number;
  /** The address at which people reach the server, as through a proxy. */
  readonly url?: string;
  /** The operators' tokens, with commas between. */
  readonly tokens?: string;
}

export interface Server {
  readonly url: string;
  readonly models: readonly string[];
  /** Whether its runs are played by workers. */
  readonly queued: boolean;
  /** Interrupts the runs that it plays itself, which go on when a server next starts. */
  close(): Promise<void>;
}

const HIGHEST_PORT = 65_535;

export async function serve(options: ServeOptions): Promise<Server> {
  const { host, port } = options;
  if (!Number.isInteger(port) || port > HIGHEST_PORT) {
    throw new DissensusError("input.usage", `--port must be from 0 to ${HIGHEST_PORT}.`, "For example: --port 8080");
  }
  const gate = createGate(host, options.url, options.tokens);
  const service = await openService({ ...options, isPersonal: gate.tokens.length === 0 });
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const api = createApi({ service, gate, closing: closing.signal });
  // The adapter would otherwise replace the Request and Response that the models' clients use.
  const server = createServer(getRequestListener(api.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, host), "listening").catch(async (cause: NodeJS.ErrnoException) => {
    await service.close();
    const why = cause.code === "EADDRINUSE" ? "another program has that port" : cause.message;
    const remedy = "Choose another --port or --host. --port 0 picks a free one.";
    throw new DissensusError("input.address", `The server cannot listen on ${host}:${port}: ${why}.`, remedy, {
      cause,
    });
  });
  await service.players.recover();
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    models: service.offer.models,
    queued: service.store.shared,
    async close() {
      closing.abort();
      server.close();
      await service.close();
      server.closeAllConnections();
    },
  };
}
