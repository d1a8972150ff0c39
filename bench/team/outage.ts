import { countWaitingArtifacts } from "../../src/app/team/artifacts.js";
import { type Postgres, startS3, until } from "../../src/store/servers.fixture.js";
import { MILL, openTeam } from "./team.js";

/** Plays runs while the object store is down, replaces their worker, and then brings the store back. */
export async function withoutBucket(postgres: Postgres, runs: number) {
  const s3 = await startS3();
  const team = await openTeam(postgres, 0, s3.env);
  try {
    const [server, worker] = await Promise.all([team.server(), team.worker(4)]);
    await s3.crash();
    const ids: string[] = [];
    for (let seed = 1; seed <= runs; seed++) ids.push((await server.call("/runs", { scenario: MILL, seed })).id);
    let finished = 0;
    for (const id of ids) if ((await server.stopOf(id)).status === "finished") finished += 1;
    await until(async () => (await team.store.notes.names("due")).length === 0);
    const waited = await countWaitingArtifacts(team.store);
    await until(() => worker.log.some(({ msg }) => String(msg).includes("Artifacts cannot be sent")));
    worker.child.kill("SIGKILL");

    await s3.start();
    const back = Date.now();
    await until(async () => (await countWaitingArtifacts(team.store)) === 0);
    const seconds = (Date.now() - back) / 1000;
    const keys = await s3.keys();
    let identical = 0;
    for (const key of keys) {
      const [, id, ...path] = key.split("/");
      const served = await fetch(`${server.url}/runs/${id}/artifacts/${encodeURIComponent(path.join("/"))}`);
      if ((await served.text()) === (await s3.read(key))) identical += 1;
    }
    return { finished, waited, arrived: keys.length, identical, seconds };
  } finally {
    await Promise.all([team.close(), s3.close()]);
  }
}
