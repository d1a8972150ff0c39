import type { ToolAction } from "./move.js";
import { MOVES } from "./table.js";

type ReplyPart = { readonly line: string } | { readonly info: string; readonly text: string; readonly closed: boolean };

const MOVE_NAMES = Object.keys(MOVES).join("|").toUpperCase();
const MOVE_LINE = new RegExp(`^[\\s*#>\`-]*(${MOVE_NAMES})\\b\\**:?\\**\\s*(.*)$`);
const FILE_LABEL = /^[\s*#>`-]*(?:(?:File|Path):?\**\s+)?[`*]*([\w@./-]+\.\w+)[`*:\s]*$/i;

/** Whether the fences after a line are enough to close a block that opens there, and the one around it. */
function closesTwice(lines: readonly string[], at: number, fence: string): boolean {
  const later = lines.slice(at + 1).filter((line) => line.trim().startsWith(fence));
  return later.length >= 2 && later.length % 2 === 0;
}

/**
 * Lines, and fenced blocks. As in CommonMark, only a bare fence at least as long as its opening closes a block.
 * Models also nest blocks in fences of one length, as when they write a README, and its end must not be lost.
 */
function listParts(reply: string): ReplyPart[] {
  const parts: ReplyPart[] = [];
  let open: { fence: string; info: string; lines: string[]; isNested?: boolean } | undefined;
  const lines = reply.split(/\r?\n/);
  for (const [at, line] of lines.entries()) {
    const [, fence = "", info = ""] = /^ {0,3}(`{3,})([^`]*)$/.exec(line) ?? [];
    if (!open) {
      if (fence) open = { fence, info: info.trim(), lines: [] };
      else if (line.trim() !== "") parts.push({ line });
    } else if (fence === open.fence && (open.isNested || (info.trim() !== "" && closesTwice(lines, at, fence)))) {
      open.isNested = !open.isNested;
      open.lines.push(line);
    } else if (fence.length >= open.fence.length && info.trim() === "") {
      parts.push({ info: open.info, text: open.lines.join("\n"), closed: true });
      open = undefined;
    } else open.lines.push(line);
  }
  return open ? [...parts, { info: open.info, text: open.lines.join("\n"), closed: false }] : parts;
}

function stripMarkup(argument: string): string {
  return /^(`+|\*\*)(.*)\1$/.exec(argument.trim())?.[2] ?? argument.trim();
}

/** The texts of the blocks that stand in a row from one part on. */
function takeBlocks(parts: readonly ReplyPart[], from: number, most: number): string[] {
  const part = parts[from];
  return most > 0 && part && "text" in part ? [part.text, ...takeBlocks(parts, from + 1, most - 1)] : [];
}

/** The actions of a reply, in order. A block with no name is written to `target`, and one that was cut off is dropped. */
export function readActions(reply: string, cut: boolean, target?: string): ToolAction[] {
  const parts = listParts(reply).filter((part) => "line" in part || part.closed || !cut);
  const actions: ToolAction[] = [];
  let unnamed = target;
  for (let at = 0; at < parts.length; at++) {
    const part = parts[at];
    if (!part) break;
    if ("text" in part) {
      const before = parts[at - 1];
      const label = before && "line" in before ? FILE_LABEL.exec(before.line)?.[1] : undefined;
      const path = /[\w@./-]+\.\w+$/.exec(part.info)?.[0] ?? label ?? unnamed;
      if (path !== undefined) actions.push({ tool: "write", argument: path, blocks: [part.text] });
      unnamed = undefined;
      continue;
    }
    const [, name = "", rest = ""] = MOVE_LINE.exec(part.line) ?? [];
    const [tool, argument] = [name.toLowerCase(), stripMarkup(rest)];
    const move = MOVES[tool];
    if (!move) continue;
    const isInBlock = move.argument === "command" && argument === "";
    const blocks = takeBlocks(parts, at + 1, isInBlock ? 1 : (move.blocks ?? 0));
    at += blocks.length;
    if (blocks.length === move.blocks) actions.push({ tool, argument, blocks });
    else if (!move.blocks && (blocks.length > 0 || argument !== ""))
      actions.push({ tool, argument: blocks[0] ?? argument });
    // After a PLAN, or a WRITE that lacks its block, a later block may still be the target file.
    if (tool !== "plan" && (tool !== "write" || blocks.length > 0)) unnamed = undefined;
  }
  return actions;
}

/** Whether a reply with no fence is the file itself, as when a server has taken the fence off. */
export function resembles(reply: string, file: string): boolean {
  const words = (text: string): Set<string> => new Set(text.match(/\w+|[^\w\s]/g));
  const [own, said] = [words(file), words(reply)];
  const shared = [...said].filter((word) => own.has(word)).length;
  return !reply.includes("```") && shared >= own.size / 2 && shared >= said.size / 2 && shared > 0;
}
