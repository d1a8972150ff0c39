import { execFile, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { DissensusError } from "../../core/errors.js";
import type { OnProgress } from "../../core/model.js";
import { lock } from "../local/lock.js";
import { awaitFailure } from "./child.js";

export const TRAINER_FOLDER = fileURLToPath(new URL("../../../trainer/", import.meta.url));

const REQUIREMENTS = join(TRAINER_FOLDER, "requirements.txt");
const VERSIONS = ">=3.11,<3.15";
const READY = "ready";

/** On Linux, PyTorch comes with NVIDIA's libraries. */
export const PYTHON_BYTES = process.platform === "linux" ? 6.5e9 : 1.5e9;

/** The trainer's own Python environment. Other pins get another folder. */
export interface Python {
  readonly folder: string;
  readonly program: string;
  readonly isReady: boolean;
}

export function locatePython(models: string): Python {
  const pins = createHash("sha256").update(readFileSync(REQUIREMENTS)).digest("hex").slice(0, 12);
  const folder = join(models, `trainer-${pins}`);
  const program = join(folder, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
  return { folder, program, isReady: existsSync(join(folder, READY)) && existsSync(program) };
}

export async function requireUv(): Promise<void> {
  await promisify(execFile)("uv", ["--version"]).catch((cause: unknown) => {
    throw new DissensusError(
      "input.uv",
      "Training needs uv, which sets up its Python, and there is no uv on the PATH.",
      "Install it, as with `pipx install uv` or `brew install uv`. --data-only needs no Python.",
      { cause },
    );
  });
}

/** Installs the pinned trainer. An installation that was stopped is begun again, from what uv has cached. */
export async function installPython(python: Python, signal?: AbortSignal, onProgress?: OnProgress): Promise<void> {
  const { folder, program } = python;
  async function runUv(...args: string[]): Promise<void> {
    // In the user's own folder, uv would follow the settings of whatever Python project is there.
    const failure = await awaitFailure(
      spawn("uv", args, { cwd: dirname(folder), signal, stdio: ["ignore", "ignore", "pipe"] }),
    );
    if (failure === undefined) return;
    const remedy = "Check the connection and uv's settings, and give the same command again.";
    throw new DissensusError("distil.setup", `uv could not set up the trainer:\n${failure}`, remedy);
  }
  await mkdir(dirname(folder), { recursive: true });
  const release = await lock(folder, { signal });
  try {
    if (locatePython(dirname(folder)).isReady) return;
    onProgress?.({ task: `Setting up PyTorch, TRL and PEFT in ${folder}. This is done once.` });
    await runUv("venv", "--clear", "--no-project", "--python", VERSIONS, folder);
    await runUv("pip", "install", "--python", program, "--requirements", REQUIREMENTS);
    await writeFile(join(folder, READY), "");
  } finally {
    await release();
  }
}
