import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { PROGRAM, user } from "./cli.fixture.js";

/** The official client, connected to the built program. */
export async function connected(flags: readonly string[]) {
  const operator = user();
  const env = { DISSENSUS_HOME: operator.home, DISSENSUS_MODELS: join(operator.folder, "models") };
  const client = new Client({ name: "tests", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [PROGRAM, "mcp", ...flags], env }));
  onTestFinished(() => client.close());
  async function call(name: string, args: Record<string, unknown>, options?: Parameters<Client["callTool"]>[1]) {
    const { content, structuredContent, isError } = await client.callTool({ name, arguments: args }, options);
    const text = content.map((part) => (part.type === "text" ? part.text : "")).join("\n");
    return {
      text,
      isError,
      run: structuredContent as { id: string; status: string; outcome: Record<string, unknown> },
    };
  }
  return { client, call, operator };
}
