import { readdir, stat } from "node:fs/promises";
import { basename, extname, join, resolve } from "node:path";
import { DissensusError } from "../../core/errors.js";
import { LINE_FORMATS, linesOf } from "../../documents/lines.js";
import { bytesOf, MAX_CHARACTERS } from "../../documents/read.js";
import { decodeText } from "../../documents/text.js";
import { decimalMarkIn } from "../../protocols/cross-check/amounts.js";
import { companyOf } from "../../protocols/cross-check/companies.js";
import { factsIn } from "../../protocols/cross-check/facts.js";
import type { CrossCheckScenario, Fact, Paper, Unread } from "../../protocols/cross-check/schema.js";
import { tablesIn } from "../../protocols/cross-check/tables.js";
import { FILES } from "../../report/cross-check/deliverables.js";

const MOST_FILES = 2000;
/** The text is stored with the run. */
const MOST_CHARACTERS = 30_000_000;

const LAYOUT = "Give a folder with a folder for each company, holding its statements, announcements and XBRL.";

function tooLarge(message: string): DissensusError {
  return new DissensusError(
    "input.folder",
    message,
    "Give fewer companies at a time, or only the statements of each report.",
  );
}

/** Leaves out hidden files, an office program's lock files, and this command's own deliverables. */
async function filesIn(root: string): Promise<string[]> {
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
    if (files.length + folders.length > MOST_FILES) throw tooLarge(`${root} holds more than ${MOST_FILES} files.`);
  }
  return files.sort();
}

function checked(paper: Paper): Paper {
  if (paper.text.length > MAX_CHARACTERS)
    throw tooLarge(`${paper.file} has more than ${MAX_CHARACTERS.toLocaleString("en")} characters of text.`);
  if (decimalMarkIn(paper.text) !== null) return paper;
  const rows = tablesIn(paper, ".").tables.flatMap((table) => (table.statement ? table.rows : []));
  const row = rows.find(({ amounts }) => amounts.some(({ step }) => step === 0.001));
  if (!row) return paper;
  const printed = row.amounts.find(({ step }) => step === 0.001)?.printed;
  const message = `${paper.file}, ${row.place}: the point in ${printed} could mark decimals or thousands.`;
  throw new DissensusError(
    "input.amount",
    message,
    "Save the amounts without separators of thousands, or with commas for them.",
  );
}

/** Reads every statement, announcement and XBRL file under a folder, and sorts them by company. */
export async function readFolder(root: string): Promise<CrossCheckScenario> {
  if (root.trim() === "") throw new DissensusError("input.folder", "The folder's name is empty.", LAYOUT);
  const own = basename(resolve(root));
  const companies = new Map<string, { name: string; papers: Paper[]; facts: Fact[] }>();
  const unread: Unread[] = [];
  let characters = 0;
  for (const file of await filesIn(root)) {
    const [path, extension, name] = [
      join(root, file),
      extname(file).toLowerCase(),
      companyOf(file) ?? companyOf(`${own}/`) ?? own,
    ];
    const company = companies.get(name.toLowerCase()) ?? { name, papers: [], facts: [] };
    companies.set(name.toLowerCase(), company);
    if (!(await stat(path).catch(() => undefined))?.isFile()) {
      unread.push({ file, reason: "it is neither a file nor a link to one" });
    } else if (extension === ".json") {
      const facts = factsIn(file, decodeText(file, await bytesOf(path)));
      company.facts = company.facts.concat(facts ?? []);
      if (!facts?.length) unread.push({ file, reason: "it holds no XBRL facts in a known layout" });
    } else if (LINE_FORMATS.includes(extension)) {
      const { unreadPages = [], ...lines } = await linesOf(file, await bytesOf(path));
      company.papers.push(checked({ file, ...lines }));
      if (unreadPages.length > 0) unread.push({ file, reason: `these pages are pictures: ${unreadPages.join(", ")}` });
      characters += lines.text.length;
      if (characters > MOST_CHARACTERS)
        throw tooLarge(`${root} holds more than ${MOST_CHARACTERS.toLocaleString("en")} characters of text.`);
    } else {
      unread.push({
        file,
        reason: "its format cannot be read; save a statement as CSV, text, HTML, PDF or .docx, and XBRL as JSON",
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
    const message = `${root} holds no statement or announcement in a format that can be read: ${LINE_FORMATS.join(" ")}.`;
    throw new DissensusError("input.folder", message, LAYOUT);
  }
  return { title: `Cross-check of ${own}`, companies: read, unread };
}
