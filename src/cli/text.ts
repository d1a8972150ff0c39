import { stripVTControlCharacters } from "node:util";
import { describeCaching, type Usage } from "../core/usage.js";

/** Text from a user or a model, on one line, with no character that a terminal would obey. */
export function plain(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[\t-\r\p{Zl}\p{Zp}]+/gu, " ")
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, "");
}

export function plainLines(lines: readonly string[]): string {
  return lines.map((line) => `${plain(line)}\n`).join("");
}

/** JSON on one line. It escapes the controls that `JSON.stringify` lets through, which changes no value. */
export function toJsonLine(value: unknown): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value).replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, escaped)}\n`;
}

export function formatCount(count: number, noun: string): string {
  return `${Math.round(count).toLocaleString("en-US")} ${noun}${Math.round(count) === 1 ? "" : "s"}`;
}

export function describeCost(cost: number | null): string {
  if (cost === null) return "cost unknown";
  return cost === 0 ? "no cost" : `$${cost < 0.1 ? Number(cost.toPrecision(2)) : cost.toFixed(2)}`;
}

export function describeUsage(usage: Usage): string {
  const { requests, inputTokens, outputTokens, cost, estimated } = usage;
  const tokens = `${estimated ? "about " : ""}${formatCount(inputTokens + outputTokens, "token")}${describeCaching(usage)}`;
  return `${formatCount(requests, "request")}, ${tokens}, ${describeCost(cost)}`;
}
