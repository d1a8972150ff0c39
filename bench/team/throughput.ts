import type { Postgres } from "../../src/store/servers.fixture.js";
import { MILL, openTeam } from "./team.js";

export interface Load {
  readonly runs: number;
  readonly workers: number;
  readonly places: number;
  readonly latency: number;
  readonly concurrency: number;
  readonly perMinute?: number;
}

/** The most of these times that fall within any stretch so long. */
function mostWithin(times: readonly number[], milliseconds: number): number {
  let first = 0;
  return times.reduce((most, time, at) => {
    while (time - (times[first] ?? time) >= milliseconds) first += 1;
    return Math.max(most, at - first + 1);
  }, 0);
}

/** Times a study from its submission to its verdict, and gives what the model saw of it. */
export async function underLoad(postgres: Postgres, { runs, workers, places, latency, concurrency, perMinute }: Load) {
  const limits = { DISSENSUS_CONCURRENCY: `${concurrency}`, DISSENSUS_REQUESTS_PER_MINUTE: `${perMinute ?? ""}` };
  const team = await openTeam(postgres, latency, limits);
  try {
    const [server] = await Promise.all([team.server(), team.workers(workers, places)]);
    const { id } = await server.call("/studies", { scenario: MILL, runs });
    const { status } = await server.stopOf(id, 3600);
    const { createdAt, updatedAt } = await team.store.run(id);
    const seconds = (Date.parse(updatedAt) - Date.parse(createdAt)) / 1000;
    const { seen, state } = team.model;
    const times = seen.map(({ at }) => at);
    return {
      ...{ status, seconds, runsPerMinute: Math.round((600 * runs) / seconds) / 10, requests: seen.length },
      ...{ senders: new Set(seen.map(({ from }) => from)).size, mostInFlight: state.peak },
      mostInAMinute: mostWithin(times, 60_000),
    };
  } finally {
    await team.close();
  }
}
