import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { DissensusError } from "../../../core/errors.js";
import { decodeText } from "../../../documents/encoding.js";
import { readBytes } from "../../../documents/read.js";
import { findDecimalMark } from "../accounts/amounts.js";
import type { CrossCheckScenario, Fact, Paper, Unread } from "../accounts/schema.js";
import { chooseStatements } from "../reading/statements.js";
import { findTables } from "../reading/tables.js";
import { FILES } from "../report/deliverables.js";
import { findCompany } from "./companies.js";
import { readFacts } from "./facts.js";
import { FORMATS, findFormat, readPaper } from "./papers.js";

const MOST_FILES = 2000;
/** Several times the longest annual reports. */
const MOST_IN_A_FILE = 5_000_000;
/** The text is stored with the run. */
const MOST_CHARACTERS = 30_000_000;

const LAYOUT = "Give a folder with a folder for each company, holding its statements, announcements and XBRL.";

function refuseSize(message: string): DissensusError {
  const remedy = "Give fewer companies at a time, or only the statements of each report.";
  return new DissensusError("input.folder", message, remedy);
}

/** Leaves out hidden files, an office program's lock files, and this command's own deliverables. */
async function listFiles(root: string): Promise<string[]> {
  const files: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    const entries = await readdir(join(root, folder), { withFileTypes: true }).catch((cause: NodeJS.ErrnoException) => {
      const why =
        cause.code === "ENOENT" ? "there is no such folder" : cause.code === "ENOTDIR" ? "it is a file" : cause.message;
      throw new DissensusError("input.folder", `Cannot read ${join(root, folder)}: ${why}.`, LAYOUT, { cause });
    });
    for (const entry of entries.filter(({ name }) => !/^(?:\.|~\$|__MACOSX$)/.test(name) && !FILES.includes(name))) {
      if (entry.isDirectory()) folders.push(`${folder}${entry.name}/`);
      else files.push(folder + entry.name);
    }
    if (files.length + folders.length > MOST_FILES) throw refuseSize(`${root} holds more than ${MOST_FILES} files.`);
  }
  return files.sort();
}

function checkPaper(paper: Paper): Paper {
  if (paper.text.length > MOST_IN_A_FILE)
    throw refuseSize(`${paper.file} has more than ${MOST_IN_A_FILE.toLocaleString("en")} characters of text.`);
  if (findDecimalMark(paper.text) !== null) return paper;
  const rows = chooseStatements(paper, findTables(paper, ".").tables).tables.flatMap((table) => table.rows);
  const row = rows.find(({ amounts }) => amounts.some(({ step }) => step === 0.001));
  if (!row) return paper;
  const printed = row.amounts.find(({ step }) => step === 0.001)?.printed;
  const message = `${paper.file}, ${row.place}: the point in ${printed} could mark decimals or thousands.`;
  const remedy = "Save the amounts without separators of thousands, or with commas for them.";
  throw new DissensusError("input.amount", message, remedy);
}

/** Reads every statement, announcement and XBRL file under a folder, and sorts them by company. One file will do. */
export async function readFolder(given: string): Promise<CrossCheckScenario> {
  if (given.trim() === "") throw new DissensusError("input.folder", "The folder's name is empty.", LAYOUT);
  const isFile = (await stat(given).catch(() => undefined))?.isFile();
  const [root, own] = [isFile ? dirname(given) : given, basename(resolve(given))];
  const companies = new Map<string, { name: string; papers: Paper[]; facts: Fact[] }>();
  const unread: Unread[] = [];
  let characters = 0;
  for (const file of isFile ? [own] : await listFiles(root)) {
    const [path, extension] = [join(root, file), findFormat(file)];
    const name = findCompany(file) ?? findCompany(`${own}/`) ?? own;
    const company = companies.get(name.toLowerCase()) ?? { name, papers: [], facts: [] };
    companies.set(name.toLowerCase(), company);
    if (!(await stat(path).catch(() => undefined))?.isFile()) {
      unread.push({ file, reason: "it is neither a file nor a link to one" });
    } else if (extension === ".json") {
      const facts = readFacts(file, decodeText(file, await readBytes(path)));
      company.facts = company.facts.concat(facts ?? []);
      if (!facts?.length) unread.push({ file, reason: "it holds no XBRL facts in a known layout" });
    } else if (FORMATS.includes(extension)) {
      const { paper, facts = [], omitted = [] } = await readPaper(file, await readBytes(path));
      company.papers.push(checkPaper(paper));
      company.facts = company.facts.concat(facts);
      unread.push(...omitted.map((reason) => ({ file, reason })));
      characters += paper.text.length;
      if (characters > MOST_CHARACTERS)
        throw refuseSize(`${root} holds more than ${MOST_CHARACTERS.toLocaleString("en")} characters of text.`);
    } else {
      unread.push({
        file,
        reason: "its format cannot be read; save a statement as CSV, text, HTML, PDF, .xlsx or .docx, and XBRL as JSON",
      });
    }
  }
  const all = [...companies.values()];
  for (const { name, facts } of all.filter(({ papers }) => papers.length === 0)) {
    for (const file of new Set(facts.map((fact) => fact.file))) {
      unread.push({ file, reason: `no statement belongs to "${name}"; put it in its company's folder` });
    }
  }
  const read = all.filter(({ papers }) => papers.length > 0);
  if (read.length === 0) {
    const message = `${given} holds no statement or announcement in a format that can be read: ${FORMATS.join(" ")}.`;
    throw new DissensusError("input.folder", message, LAYOUT);
  }
  return { title: `Cross-check of ${own}`, companies: read, unread };
}
