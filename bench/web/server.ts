import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const PROGRAM = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** The built program, serving the runs in `home` on a free loopback port until this process ends. */
export async function serve(home: string, model: string): Promise<string> {
  const child = spawn(process.execPath, [PROGRAM, "serve", "--port", "0", "--json", "--model", model], {
    env: { ...process.env, DISSENSUS_HOME: home },
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => child.kill());
  const { url, error } = JSON.parse((await once(child.stdout, "data"))[0]);
  if (error) throw new Error(error.message);
  child.stdout.destroy();
  child.unref();
  return url;
}
