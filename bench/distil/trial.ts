// Trains a few real steps on the recorded debates, through the command line, and has the student answer a question.
//   npx tsx bench/distil/trial.ts
// It needs uv. The runs and the student go in a temporary folder, and the downloads in DISSENSUS_MODELS.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const locate = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "dissensus-trial-"));
const env = { ...process.env, DISSENSUS_HOME: join(folder, "home"), DISSENSUS_DATABASE_URL: "" };

function dissensus(...args: string[]): string {
  const program = ["--import", "tsx", locate("../../src/cli/main.ts")];
  return execFileSync(process.execPath, [...program, ...args], { env, encoding: "utf8", stdio: ["ignore", "pipe", 2] });
}

try {
  // The runs name the loopback address at which they were played. Nothing here calls it.
  const { runs } = JSON.parse(dissensus("import", locate("debates.jsonl.gz"), "--trust", "--json"));
  const ids = runs.map(({ id }: { id: string }) => id);
  const [out, base] = [join(folder, "student"), "HuggingFaceTB/SmolLM2-135M-Instruct"];
  console.log(dissensus("distil", ...ids, "--out", out, "--base", base, "--steps", "4", "--no-test"));
  console.log(dissensus("deliberate", "Should we open a second shop?", "--model", `local:${out}`));
} finally {
  rmSync(folder, { recursive: true });
}
