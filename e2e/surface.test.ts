// Whatever these lists hold has been promised. A line may be added (`npx vitest run e2e/surface -u`), but never taken away.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import type { Command } from "commander";
import { expect, test } from "vitest";
import { program } from "../src/cli/program.js";
import { user } from "./cli.fixture.js";
import { connected } from "./mcp.fixture.js";
import { served } from "./server.fixture.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

const listed = (lines: readonly string[]) => `${lines.toSorted().join("\n")}\n`;

/** The fields of a JSON Schema, with a star on those that are required. */
function fieldsOf(schema: { properties?: object; required?: readonly string[] } = {}) {
  return Object.keys(schema.properties ?? {}).map((name) => name + (schema.required?.includes(name) ? "*" : ""));
}

test("the library's names, and every type that they reach", async () => {
  const { folder } = user();
  const entry = join(ROOT, "dist/index.d.ts");
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(ROOT, "package.json"),
    configObject: {
      projectFolder: ROOT,
      mainEntryPointFilePath: entry,
      compiler: {
        overrideTsconfig: { compilerOptions: { module: "nodenext", strict: true, types: ["node"] }, files: [entry] },
      },
      apiReport: { enabled: true, reportFolder: folder, reportTempFolder: folder, includeForgottenExports: true },
    },
  });
  Extractor.invoke(config, {
    localBuild: true,
    messageCallback(message) {
      message.handled = true;
    },
  });
  const lines = readFileSync(join(folder, "dissensus.api.md"), "utf8").split(/\r?\n/);
  const types = lines.filter((line) => !/^\s*(\/\/|#|>|```|$)/.test(line));
  await expect(`${types.join("\n")}\n`).toMatchFileSnapshot("surface/library.txt");
});

test("the commands and their flags", async () => {
  const linesOf = (command: Command) => [
    `${command.name()} ${command.usage()}`,
    ...command.options.map(({ flags }) => `${command.name()} ${flags}`),
  ];
  await expect(listed(program().commands.flatMap(linesOf))).toMatchFileSnapshot("surface/commands.txt");
});

test("the routes and what they take", async () => {
  const { body } = await (await served(["--model", "none"])).get("/openapi.json");
  const resolved = (schema?: { $ref?: string }) =>
    schema?.$ref ? body.components.schemas[schema.$ref.replace(/.*\//, "")] : schema;
  const lines = Object.keys(body.paths).flatMap((path) =>
    Object.keys(body.paths[path]).flatMap((method) => {
      const { operationId, parameters = [], requestBody } = body.paths[path][method];
      const taken = [
        ...parameters.map((each: { in: string; name: string }) => `${each.in} ${each.name}`),
        ...fieldsOf(resolved(requestBody?.content["application/json"]?.schema)).map((field) => `body ${field}`),
      ];
      return [`as ${operationId}`, ...taken].map((line) => `${path} ${method.toUpperCase()} ${line}`);
    }),
  );
  await expect(listed(lines)).toMatchFileSnapshot("surface/routes.txt");
});

test("the MCP tools and what they take", async () => {
  const { tools } = await (await connected(["--model", "none"])).client.listTools();
  const lines = tools.flatMap(({ name, inputSchema }) => fieldsOf(inputSchema).map((field) => `${name} ${field}`));
  await expect(listed(lines)).toMatchFileSnapshot("surface/tools.txt");
});
