import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export default function build(): void {
  execFileSync(process.execPath, [fileURLToPath(new URL("../scripts/ready.mjs", import.meta.url))], {
    stdio: "inherit",
  });
}
