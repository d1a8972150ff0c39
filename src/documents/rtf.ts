import iconv from "iconv-lite";
import { DissensusError } from "../core/errors.js";
import { type GridCell, toTableBlocks } from "./grid.js";
import { checkLength, refuseSize } from "./limits.js";
import {
  decodeSymbolFont,
  markAside,
  markComment,
  markStyle,
  markUnread,
  type TextStyle,
  TICKED,
  UNTICKED,
} from "./marks.js";
import { addMargins, joinBlocks, type TextBlock } from "./passages.js";

/** A flow of paragraphs: the body, a header, a footnote or a text box. */
interface TextFlow {
  text: string;
  readonly blocks: TextBlock[];
  cell: TextBlock[];
  cells: TextBlock[][];
  rows: { cells: TextBlock[][]; columns: RtfColumn[] }[];
}

interface RtfColumn {
  edge: number;
  joinsLeft?: boolean;
  continues?: boolean;
}

/** What holds between a pair of braces. `set` has the last value of each control word. */
interface RtfGroup {
  story: TextFlow;
  set: Record<string, number | undefined>;
  /** The control word that says what the group's text is, if it is not the body's. */
  kind?: string;
  onClose?: () => void;
}

const TOKEN = /\\([a-z]{1,32})(-?\d{1,10})? ?|\\'([\da-f]{2})|\\([\s\S])|([{}])|[\r\n]+|([^\\{}\r\n]+)/giy;
const MAX_DEPTH = 500;
/** Two rows' cell edges that are nearer than this, in twentieths of a point, are one column's. */
const SAME_EDGE = 100;

const SIGNS = new Map(
  Object.entries({
    ...{ tab: " ", line: " ", emspace: " ", enspace: " ", emdash: "—", endash: "–", bullet: "•", lquote: "‘" },
    ...{ rquote: "’", ldblquote: "“", rdblquote: "”", nestcell: "; ", "~": " ", _: "-" },
  }),
);
const CODE_PAGES: Readonly<Record<number, number>> = {
  ...{ 2: 28591, 77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255 },
  ...{ 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250 },
};
const UNREAD = new Map(
  Object.entries({ pict: "a picture", NeXTGraphic: "a picture", object: "an embedded file", mmath: "a formula" }),
);
const SKIPPED = /^(?:colortbl|info|listtable|listoverridetable|nonshppict|shprslt|nonesttables|pn|xe|tc|falt)$/;
const STORY = /^(?:(?:header|footer)[lrf]?|footnote|annotation|atnauthor|shptxt|fldinst|ffl|listtext|pntext)$/;
/** Groups that `\*` lets a reader skip, but that hold what the page shows. */
const ENTERED = /^(?:shppict|shpinst|formfield|ud)$/;
const CHARACTER_FORMATS = ["strike", "striked", "v", "deleted", "revised", "super", "f"];
const SETTINGS = new Set([...CHARACTER_FORMATS, "uc", "s", "intbl", "outlinelevel"]);

function createStory(): TextFlow {
  return { text: "", blocks: [], cell: [], cells: [], rows: [] };
}

export function readRtf(file: string, bytes: Uint8Array): TextBlock[] {
  const source = Buffer.from(bytes).toString("latin1");
  const body = createStory();
  const margins = { header: [] as TextBlock[], footer: [] as TextBlock[] };
  const names = { fonttbl: new Map<number | undefined, string>(), stylesheet: new Map<number | undefined, string>() };
  const charsets = new Map<number | undefined, number>();
  const outer: RtfGroup[] = [];
  let group: RtfGroup = { story: body, set: {} };
  let columns: RtfColumn[] = [];
  let column: RtfColumn = { edge: 0 };
  let field: Record<string, number | undefined> = {};
  let choices: string[] = [];
  let [encoded, author, isOptional] = ["", "", false];
  let [codePage, defaultFont, toSkip, footnotes, characters] = [1252, 0, 0, 0, 0];

  function write(text: string): void {
    const { kind, set, story } = group;
    if (kind === "fonttbl" || kind === "stylesheet") {
      const key = kind === "fonttbl" ? set.f : set.s;
      if (key !== undefined) names[kind].set(key, (names[kind].get(key) ?? "") + text);
    } else if (kind === undefined) {
      characters += text.length;
      checkLength(file, characters);
      const struck = Boolean(set.strike || set.striked);
      const changes = { deleted: !!set.deleted, inserted: !!set.revised };
      const look: TextStyle = { struck, hidden: !!set.v, ...changes, raised: !!set.super };
      story.text += markStyle(decodeSymbolFont(text, names.fonttbl.get(set.f ?? defaultFont)?.trim()), look);
    }
  }

  /** A character may take two bytes, so bytes are gathered until something else comes. */
  function writeEncoded(): void {
    if (encoded === "") return;
    const encoding = `cp${CODE_PAGES[charsets.get(group.set.f ?? defaultFont) ?? 0] ?? codePage}`;
    if (group.kind !== "skipped" && group.kind !== "sp")
      write(iconv.decode(Buffer.from(encoded, "latin1"), iconv.encodingExists(encoding) ? encoding : "macintosh"));
    encoded = "";
  }

  function endParagraph({ story, set }: RtfGroup, inCell = Boolean(set.intbl)): void {
    const isHeading =
      (set.outlinelevel ?? 9) < 9 || /^\s*(?:heading \d|title);/i.test(names.stylesheet.get(set.s) ?? "");
    if (!inCell) for (const block of layOutRows(file, story.rows.splice(0))) story.blocks.push(block);
    (inCell ? story.cell : story.blocks).push({ text: story.text, isHeading });
    story.text = "";
  }

  function startStory(word: string): void {
    const [own, host] = [group, group.story];
    Object.assign(own, { story: createStory(), kind: undefined, set: { uc: own.set.uc, f: own.set.f } });
    if (word === "fldinst") [field, choices] = [{}, []];
    own.onClose = () => {
      endParagraph(own, false);
      const text = joinBlocks(own.story.blocks);
      if (word === "atnauthor") author = text;
      else if (word === "ffl") choices.push(text);
      else if (word === "annotation") host.text += markComment(author, text);
      else if (word === "footnote")
        host.text += ` [footnote ${++footnotes}]${markAside(`footnote ${footnotes}`, text)}`;
      else if (word === "shptxt") host.text += markAside("text box", text);
      else if (word === "fldinst") host.text += showField(text, field, choices);
      else if (word.endsWith("text")) host.text += `${text.replace(/^\s*[•·o§▪⬩\ue000-\uf8ff]\s*$/, "")} `;
      else margins[word.startsWith("header") ? "header" : "footer"].push(...own.story.blocks);
    };
  }

  function control(word: string, value: number): void {
    const { story, set } = group;
    if (UNREAD.has(word) && !set.deleted) story.text += markUnread(UNREAD.get(word) ?? word);
    if (UNREAD.has(word) || SKIPPED.test(word)) group.kind = "skipped";
    else if (STORY.test(word)) startStory(word);
    else if (isOptional && !ENTERED.test(word)) group.kind = "skipped";
    else if (word === "fonttbl" || word === "stylesheet" || word === "sp") group.kind = word;
    else if (SETTINGS.has(word)) set[word] = value;
    else if (word === "plain") for (const format of CHARACTER_FORMATS) set[format] = undefined;
    else if (word === "nosupersub" || word === "sub") set.super = 0;
    else if (word === "fcharset") charsets.set(set.f, value);
    else if (word === "ansicpg") codePage = value;
    else if (word === "deff") defaultFont = value;
    else if (word === "u") {
      write(String.fromCharCode(value));
      toSkip = set.uc ?? 1;
    } else if (group.kind !== undefined) return;
    else if (word === "ffres" || word === "ffdefres") field[word] = value;
    else if (word === "pard") Object.assign(set, { intbl: 0, s: 0, outlinelevel: 9 });
    else if (/^(?:par|sect|page|\r|\n)$/.test(word)) endParagraph(group);
    else if (word === "trowd") columns = [];
    else if (word === "clmrg") column.joinsLeft = true;
    else if (word === "clvmrg") column.continues = true;
    else if (word === "cellx") {
      columns.push({ ...column, edge: value });
      column = { edge: 0 };
    } else if (word === "cell") {
      endParagraph(group, true);
      story.cells.push(story.cell.splice(0));
    } else if (word === "row") story.rows.push({ cells: story.cells.splice(0), columns });
    else if (SIGNS.has(word)) write(SIGNS.get(word) ?? "");
  }

  const tokens = new RegExp(TOKEN);
  for (let token = tokens.exec(source); token; token = tokens.exec(source)) {
    const [, word, value = "1", hex, symbol, brace, text] = token;
    if (hex !== undefined || text !== undefined) {
      const more = text ?? String.fromCharCode(Number.parseInt(hex ?? "", 16));
      encoded += more.slice(toSkip);
      toSkip = Math.max(0, toSkip - more.length);
      continue;
    }
    if (!(word ?? symbol ?? brace)) continue;
    // The second byte of a Chinese or Japanese character may be one that needs an escape.
    if (symbol && "\\{}".includes(symbol)) {
      encoded += symbol;
      continue;
    }
    writeEncoded();
    toSkip = 0;
    if (word === "bin") tokens.lastIndex += Math.max(0, Number(value));
    else if (brace === "{") {
      if (outer.push(group) > MAX_DEPTH) throw refuseSize(file, MAX_DEPTH, "groups inside one another");
      group = { story: group.story, kind: group.kind, set: { ...group.set } };
    } else if (brace === "}") {
      group.onClose?.();
      if (outer.length === 1) {
        endParagraph(group, false);
        return addMargins(margins.header, body.blocks, margins.footer);
      }
      group = outer.pop() ?? group;
    } else if (group.kind !== "skipped") control(word ?? symbol ?? "", Number(value));
    isOptional = symbol === "*";
  }
  throw new DissensusError("input.document-damaged", `${file} is cut short, or is not RTF.`, "Save it again.");
}

/** A form's field keeps its state in its instruction. A result of 25 means that the default holds. */
function showField(instruction: string, field: Record<string, number | undefined>, choices: string[]): string {
  const result = field.ffres === 25 ? (field.ffdefres ?? 0) : (field.ffres ?? field.ffdefres);
  if (instruction.includes("FORMDROPDOWN")) return choices[result ?? 0] ?? "";
  if (instruction.includes("FORMCHECKBOX"))
    return result === undefined ? markUnread("a tick box with no saved state") : result ? TICKED : UNTICKED;
  const [, code, font] = /SYMBOL (\d+) \\f "([^"]+)"/.exec(instruction) ?? [];
  return code ? decodeSymbolFont(String.fromCharCode(Number(code)), font) : "";
}

/** RTF gives each cell's right edge, so a merged cell is one that passes the edges of other rows. */
function layOutRows(file: string, rows: TextFlow["rows"]): TextBlock[] {
  const edges = [...new Set(rows.flatMap(({ columns }) => columns.map(({ edge }) => edge)))]
    .sort((a, b) => a - b)
    .filter((edge, at, all) => edge - (all[at - 1] ?? Number.NEGATIVE_INFINITY) > SAME_EDGE)
    .slice(0, 100);
  const columnAt = (column: RtfColumn | undefined): number =>
    edges.filter((edge) => column && edge <= column.edge).length;
  const grid = rows.map(({ cells, columns }) =>
    cells.map((blocks, at): GridCell => {
      const { joinsLeft, continues } = columns[at] ?? {};
      const across = Math.max(1, columnAt(columns[at]) - columnAt(columns[at - 1]));
      return { blocks: (joinsLeft && cells[at - 1]) || blocks, across, continues };
    }),
  );
  return toTableBlocks(file, grid);
}
