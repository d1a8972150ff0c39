// Real PostgreSQL and S3 servers on loopback, for tests and benches. `.ci/servers` installs the programs.
import { type ChildProcess, execFile, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { homedir, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { GetObjectCommand, ListObjectsV2Command, PutObjectCommand, S3Client } from "@aws-sdk/client-s3";
import pg from "pg";

const DEBIAN = "/usr/lib/postgresql";
const NOBODY = 65_534;

function programAt(name: string): string | undefined {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...debian, join(homedir(), ".cache/dissensus-ci/bin")];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

export function program(name: string): string {
  const path = programAt(name);
  if (!path) throw new Error(`${name} is not installed. Run .ci/servers.`);
  return path;
}

/** Under REQUIRE_SERVERS nothing is skipped, so a test whose program is missing fails. */
const lacks = (name: string): boolean => !process.env.REQUIRE_SERVERS && !programAt(name);
export const NO_POSTGRES = lacks("initdb");
export const NO_S3 = lacks("weed");

/** Tries until it gives something truthy, and throws what it last threw if it never does. */
export async function until<T>(look: () => T | Promise<T>, seconds = 100): Promise<NonNullable<T>> {
  const deadline = Date.now() + seconds * 1000;
  for (let cause: unknown; ; await setTimeout(100)) {
    try {
      const found = await look();
      if (found) return found;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${look}`, { cause });
  }
}

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

export async function end(child: ChildProcess | undefined, signal: NodeJS.Signals): Promise<void> {
  if (child?.exitCode === null && child.signalCode === null && child.kill(signal)) await once(child, "exit");
}

/** With PostgreSQL's own settings, so that commits really reach the disk. */
export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), "dissensus-pg-"));
  const [data, [port]] = [join(folder, "data"), await freePorts(1)];
  // PostgreSQL refuses to run as root.
  const as: SpawnOptions = { cwd: folder, ...(process.getuid?.() === 0 && { uid: NOBODY, gid: NOBODY }) };
  if (as.uid) chmodSync(folder, 0o777);
  await promisify(execFile)(
    program("initdb"),
    [data, "-U", "test", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"],
    as,
  );
  const urlOf = (name: string): string => `postgres://test@127.0.0.1:${port}/${name}`;
  let child: ChildProcess | undefined;
  let databases = 0;

  async function query(url: string, sql: string, values?: unknown[]) {
    const client = new pg.Client(url).on("error", () => {});
    await client.connect();
    return (await client.query(sql, values).finally(() => client.end())).rows;
  }

  async function start(): Promise<void> {
    const flags = ["-D", data, "-h", "127.0.0.1", "-p", `${port}`, "-k", ""];
    child = spawn(program("postgres"), flags, { ...as, stdio: "ignore" });
    await until(() => query(urlOf("postgres"), "select 1"));
  }

  /** As a crash would: no checkpoint, and no word to the clients. */
  const crash = (): Promise<void> => end(child, "SIGQUIT");

  await start();
  return {
    query,
    pid: () => child?.pid,
    start,
    crash,
    /** The address of an empty database. */
    async database(options = ""): Promise<string> {
      const name = `test${++databases}`;
      await query(urlOf("postgres"), `create database ${name} ${options}`);
      return urlOf(name);
    },
    close: () => crash().then(() => rmSync(folder, { recursive: true, force: true })),
  };
}

export type Postgres = Awaited<ReturnType<typeof startPostgres>>;

/** SeaweedFS, with one bucket. Every client is given its address and keys, and looks for them nowhere else. */
export async function startS3() {
  const folder = mkdtempSync(join(tmpdir(), "dissensus-s3-"));
  const names = ["s3", "master", "volume", "filer"].flatMap((name) => [`${name}.port`, `${name}.port.grpc`]);
  const ports = await freePorts(names.length);
  const [endpoint, Bucket] = [`http://127.0.0.1:${ports[0]}`, "artifacts"];
  const credentials = { accessKeyId: "test-key", secretAccessKey: "test-secret" };
  const keys = { AWS_ACCESS_KEY_ID: credentials.accessKeyId, AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey };
  const client = new S3Client({
    ...{ endpoint, credentials, region: "us-east-1", defaultsMode: "standard" },
    ...{ forcePathStyle: true, maxAttempts: 1 },
  });
  const soon = () => ({ abortSignal: AbortSignal.timeout(5000) });
  let child: ChildProcess | undefined;

  async function start(): Promise<void> {
    const flags = [
      ...["server", "-s3", `-dir=${folder}`, "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3.port.iceberg=0"],
      ...["-master.telemetry=false", "-master.peers=none", "-master.volumeSizeLimitMB=16", "-volume.max=30"],
      ...[`-filer.localSocket=${join(folder, "filer.sock")}`, `-s3.localSocket=${join(folder, "s3.sock")}`],
      ...names.map((name, at) => `-${name}=${ports[at]}`),
    ];
    child = spawn(program("weed"), flags, { cwd: folder, env: keys, stdio: "ignore" });
    // The first upload makes the bucket, as it does under Compose.
    await until(() => client.send(new PutObjectCommand({ Bucket, Key: "up", Body: "up" }), soon()));
  }

  const crash = (): Promise<void> => end(child, "SIGKILL");

  await start();
  return {
    start,
    crash,
    env: {
      ...{ ...keys, AWS_ENDPOINT_URL_S3: endpoint, AWS_REGION: "us-east-1", AWS_EC2_METADATA_DISABLED: "true" },
      DISSENSUS_ARTIFACTS: `s3://${Bucket}/team`,
    },
    async keys(): Promise<string[]> {
      const { Contents = [] } = await client.send(new ListObjectsV2Command({ Bucket, Prefix: "team/" }), soon());
      return Contents.map(({ Key }) => Key ?? "");
    },
    read: async (Key: string) => (await client.send(new GetObjectCommand({ Bucket, Key }))).Body?.transformToString(),
    async close(): Promise<void> {
      client.destroy();
      await crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
