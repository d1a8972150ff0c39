import type { Descriptor, Host } from "../core/descriptor.js";

type Load = (openHost: () => Promise<Host>) => Promise<Descriptor>;

/**
 * Every protocol, by the name that a scenario file and a stored run give it. Each is imported when it is first needed,
 * so that a command starts quickly.
 */
export const PROTOCOLS: ReadonlyMap<string, Load> = new Map<string, Load>([
  ["conference", async () => (await import("./conference/index.js")).conferenceDescriptor],
  ["deliberation", async () => (await import("./deliberation/index.js")).deliberationDescriptor],
  ["wargame", async () => (await import("./wargame/index.js")).wargameDescriptor],
  ["swarm", async (openHost) => (await import("./swarm/index.js")).createSwarmDescriptor(await openHost())],
  ["cross-check", async () => (await import("./cross-check/index.js")).crossCheckDescriptor],
]);

/** The protocol of a file that names none, and of a draft. */
export const DEFAULT_PROTOCOL = "conference";

/** The game in which `qualify` measures whether a model escalates without need. */
export const loadCrisisGame = () => import("./wargame/lens/crisis.js");
