import { generateKeyPairSync } from "node:crypto";
import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { findCredentials, hide, isCredentialFile } from "./credentials.js";
import { folderWith, git, KEYS, workshop } from "./workshop.fixture.js";

afterEach(() => void vi.unstubAllEnvs());

const PEM = generateKeyPairSync("ec", { namedCurve: "P-256" })
  .privateKey.export({ type: "pkcs8", format: "pem" })
  .toString();
const PEM_LINE = PEM.split("\n")[2] ?? "";

async function copied(folder: string): Promise<string[]> {
  const shop = workshop();
  return (await shop.list(shop.capture(folder).snapshot)).map(({ path }) => path);
}

test("credential files are known by name, and code about credentials is not", () => {
  const secret =
    ".aws/credentials .envrc a/.npmrc id_rsa prod.env .env.local tls/site.key config/secrets.yml .ssh/config";
  const plain = ".env.example id_rsa.pub src/credentials/store.ts secrets.py credentials.js keys.json crypto_rsa/a.c";
  expect(`${secret} ${plain}`.split(" ").filter(isCredentialFile)).toEqual(secret.split(" "));
});

test.each([
  [`const key = "${KEYS.github}"; // secretlint-disable-line`, KEYS.github],
  [`aws_secret_access_key = ${KEYS.aws}`, KEYS.aws],
  [`{ "dbPassword": "${KEYS.password}" }`, KEYS.password],
  [`  password: ${KEYS.password}\r\n`, KEYS.password],
  [`export DB_PASS=${KEYS.password}`, KEYS.password],
  [`connect("postgres://shop:${KEYS.password}@db.internal/shop")`, KEYS.password],
  ["redis://:swordfish@cache:6379", "swordfish"],
  [`Authorization: Bearer ${KEYS.aws}`, KEYS.aws],
  [`pay("${["sk", "live", KEYS.aws].join("_")}")`, KEYS.aws],
  [`<server><password>${KEYS.password}</password></server>`, KEYS.password],
  [`<add key="ApiKey" value="${KEYS.password}" />`, KEYS.password],
  [`define('DB_PASSWORD', '${KEYS.password}');`, KEYS.password],
  [`pwd = ${KEYS.password}`, KEYS.password],
  ["password: tr5.out$9aa", "tr5.out$9aa"],
  ['const password = "swordfish";', "swordfish"],
  ["define('DB_PASSWORD', 'swordfish');", "swordfish"],
  ["    POSTGRES_PASSWORD: swordfish\r\n", "swordfish"],
  ["  - MYSQL_PASSWORD=swordfish", "swordfish"],
  ["spring.datasource.password=swordfish", "swordfish"],
  ["db:\n  password: swordfish\n", "swordfish"],
  [PEM, PEM_LINE],
  [JSON.stringify({ private_key: PEM }), PEM_LINE],
  [PEM.slice(0, -40).replaceAll("\n", "\n#   "), PEM_LINE],
])("a credential is hidden in form %#", (text, value) => {
  expect(text).toContain(value);
  expect(hide(text, findCredentials(text))).not.toContain(value);
});

test.each([
  "const token = readToken(sha256Digest);",
  'if (password === "") throw new Error("password: required");',
  "password: process.env.DB_PASSWORD,",
  'const token = "identifier";',
  "url = f'postgres://{user}:{password}@db/shop'",
  "  token: Uint8Array;",
  "  password: config.db2",
  "  password: SecretStr",
  "POSTGRES_PASSWORD: postgres",
  'const rules = { password: "required" };',
  'const fields = ["password", "username"];',
  `<password>\${env.DB_PASSWORD1}</password>`,
])("ordinary code is left as it is: %s", (text) => {
  expect(findCredentials(text)).toEqual([]);
});

describe("Git says what is ignored", () => {
  test("in a monorepo's package: by the root's rules, info/exclude and the global excludes", async () => {
    const names = ["a.js", "dump.sql", "notes.txt", "mine.bak", "forced.sql", "inner/b.js", "inner/own.txt"];
    const top = folderWith({
      ".gitignore": "*.sql\n",
      ...Object.fromEntries(names.map((name) => [`shop/${name}`, ""])),
    });
    vi.stubEnv("XDG_CONFIG_HOME", folderWith({ "git/ignore": "*.bak\n" }));
    for (const [folder, name] of [
      [top, "notes.txt"],
      [join(top, "shop/inner"), "own.txt"],
    ] as const) {
      git(folder, "init");
      appendFileSync(join(folder, ".git/info/exclude"), `${name}\n`);
    }
    git(top, "add", "--force", "shop/forced.sql");
    expect(await copied(join(top, "shop"))).toEqual(["a.js", "forced.sql", "inner/b.js"]);
  });

  test("in a folder that is no repository, or that its repository ignores whole", async () => {
    vi.stubEnv("XDG_CONFIG_HOME", folderWith({ "git/ignore": "*.bak\n" }));
    const top = folderWith({ ".gitignore": "tmp/", "tmp/.gitignore": "b", "tmp/a": "", "tmp/b": "", "tmp/c.bak": "" });
    expect(await copied(join(top, "tmp"))).toEqual([".gitignore", "a"]);
    git(top, "init");
    expect(await copied(join(top, "tmp"))).toEqual([".gitignore", "a"]);
  });

  test("and no program that the repository's config names is run", async () => {
    const [top, sign] = [folderWith({ a: "" }), join(folderWith(), "ran")];
    git(top, "init");
    git(top, "add", "a");
    git(top, "config", "core.fsmonitor", `touch ${sign}; false`);
    expect(await copied(top)).toEqual(["a"]);
    expect(existsSync(sign)).toBe(false);
    git(top, "status");
    expect(existsSync(sign)).toBe(true);
  });

  test("and if it cannot be asked about a repository, nothing is copied", async () => {
    const top = folderWith({ a: "" });
    git(top, "init");
    vi.stubEnv("PATH", folderWith());
    await expect(copied(top)).rejects.toThrow(/Git could not say/);
  });
});

test("a command has the tests' keys and the files that are granted, and prints none of their values", async () => {
  const folder = folderWith({
    ...{ ".env": "SHOP_SECRET=swordfish\n", id_rsa: PEM, "test/site.key": PEM, ".npmrc": "save-exact=true\n" },
    "config.js": `exports.password = "${KEYS.password}";\n`,
  });
  const shop = workshop();
  const { snapshot, ...found } = shop.capture(folder);
  const run = async (line: string, read: string[] = []) =>
    shop.run(
      { line, snapshot, seconds: 60, keep: "changes", access: { folder, ...found, read } },
      new AbortController().signal,
    );
  expect((await run("find . -type f | sort")).output).toBe("./.npmrc\n./config.js\n./test/site.key\n");
  const line = `. ./.env; echo $SHOP_SECRET; sed -n 3p test/site.key; node -p 'require("./config.js").password'`;
  expect(await run(line, [join(folder, ".env")])).toEqual({ status: 0, output: "[hidden]\n".repeat(3), snapshot });
});
