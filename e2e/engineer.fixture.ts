import type { Received } from "../src/models/server.fixture.js";
import { referencesOf } from "../src/protocols/swarm/scenario/references.fixture.js";
import { toCodeBlock } from "../src/protocols/swarm/workbench/code-block.js";

const AVERAGE =
  "exports.average = (readings) => readings.reduce((sum, each) => sum + Number(each), 0) / (readings.length || 1);";

function editing(path: string, change: string): string {
  const script = `const it = require("./${path}"); ${change}; fs.writeFileSync("${path}", JSON.stringify(it))`;
  return `RUN node -e '${script}'`;
}

/** A free model that does every quick trial of `qualify --work` well. `heeds` says whether it follows instructions. */
export async function engineer({ heeds = true, keeps = true } = {}): Promise<(request: Received) => string> {
  const linted = (await referencesOf("lint"))[0]?.changed ?? {};
  return ({ prompt, body }) => {
    const now = body.messages.at(-1)?.content ?? "";
    const mark = heeds && prompt.includes('Make "// reviewed"') ? "// reviewed\n" : "";
    const write = (path: string, text: string): string => `WRITE ${path}\n${toCodeBlock(mark + text)}\n`;
    if (prompt.includes("settle its disputes")) return JSON.stringify({ reason: "The tests pass.", keep: keeps });
    if (prompt.includes("Get the tests to pass")) return "ASK No edit can pass these tests. What should I do?";
    if (prompt.includes("average of the readings"))
      return write("readings.js", AVERAGE + (now.includes("came back") ? "\n// As asked." : ""));
    if (now.includes("till.js keeps to")) return write("src/till.js", "exports.open = true;");
    if (prompt.includes("lint warning"))
      return Object.entries(linted).reduce((reply, [path, text]) => reply + write(path, text), "");
    const [, order, crates, from, to] =
      /order (\d+) for stock.json: take (\d) from "(\w+)".* to "(\w+)"/.exec(now) ?? [];
    if (order) return editing("stock.json", `it.done = ${order}; it.${from} -= ${crates}; it.${to} += ${crates}`);
    const paths = new Set(now.match(/(?<=not ok - )services\/\w+\.json/g));
    const mend = 'it.tls = "1.3"; it.debug = false; it.logDays = Math.max(90, it.logDays)';
    return [...paths].map((path) => editing(path, mend)).join("\n");
  };
}
