/** One thing that an executor's reply asks for. Paths are as it wrote them. */
export type ToolAction =
  | { readonly tool: "write"; readonly path: string; readonly text: string }
  | { readonly tool: "edit"; readonly path: string; readonly old: string; readonly text: string }
  | { readonly tool: "delete" | "read" | "search" | "run" | "keep" | "ask" | "plan"; readonly argument: string };

type ReplyPart = { readonly line: string } | { readonly info: string; readonly text: string; readonly closed: boolean };

const KEYWORD = /^[\s*#>`-]*(WRITE|EDIT|DELETE|READ|SEARCH|RUN|KEEP|ASK|PLAN)\b\**:?\**\s*(.*)$/;
const NAMED = /^[\s*#>`-]*(?:(?:File|Path):?\**\s+)?[`*]*([\w@./-]+\.\w+)[`*:\s]*$/i;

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

function bare(argument: string): string {
  return /^(`+|\*\*)(.*)\1$/.exec(argument.trim())?.[2] ?? argument.trim();
}

/** The actions of a reply, in order. A block with no name goes to `target`, and one that was cut off goes nowhere. */
export function readActions(reply: string, cut: boolean, target?: string): ToolAction[] {
  const parts = listParts(reply).filter((part) => "line" in part || part.closed || !cut);
  const actions: ToolAction[] = [];
  const blockAt = (at: number): string | undefined => {
    const part = parts[at];
    return part && "text" in part ? part.text : undefined;
  };
  let unnamed = target;
  for (let at = 0; at < parts.length; at++) {
    const part = parts[at];
    if (!part) break;
    if ("text" in part) {
      const before = parts[at - 1];
      const label = before && "line" in before ? NAMED.exec(before.line)?.[1] : undefined;
      const path = /[\w@./-]+\.\w+$/.exec(part.info)?.[0] ?? label ?? unnamed;
      if (path !== undefined) actions.push({ tool: "write", path, text: part.text });
      unnamed = undefined;
      continue;
    }
    const [, word = "", rest = ""] = KEYWORD.exec(part.line) ?? [];
    const tool = word.toLowerCase() as ToolAction["tool"] | "";
    const [argument, first, second] = [bare(rest), blockAt(at + 1), blockAt(at + 2)];
    if (tool === "write") {
      if (first === undefined) continue;
      actions.push({ tool, path: argument, text: first });
      at += 1;
    } else if (tool === "edit") {
      if (first !== undefined && second !== undefined) actions.push({ tool, path: argument, old: first, text: second });
      at += first === undefined ? 0 : second === undefined ? 1 : 2;
    } else if (tool === "run" && argument === "" && first !== undefined) {
      actions.push({ tool, argument: first });
      at += 1;
    } else if (tool !== "" && argument !== "") actions.push({ tool, argument });
    if (tool !== "" && tool !== "plan") unnamed = undefined;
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
