import type { Stop } from "../../core/store.js";
import { Refusal } from "../api/request.js";

/** What can be done on these pages, by an error's code. */
const REMEDIES: Readonly<Record<string, string>> = {
  "model.draft": "Say below who will be there and what is to be decided.",
  "model.quota": "Nothing is lost. Press Resume once the quota has renewed, or credit has been added.",
  "model.key": "Nothing is lost. Ask whoever runs this server to check the model's key, and then press Resume.",
  "input.proposal": "Go back to the earlier brief, and choose the terms from its lists.",
};

/** A flag, a variable or a command. */
const FOR_A_TERMINAL = /(^|\s)--[a-z]|\b[A-Z]+_[A-Z_]+\b|\b(dissensus|ollama) [a-z]/;

export function rewordStop(stop: Stop | undefined): Stop | undefined {
  if (!stop) return undefined;
  const usual = "Nothing is lost. Press Resume to try again. If it stops again, tell whoever runs this server.";
  return { ...stop, remedy: REMEDIES[stop.code] ?? (FOR_A_TERMINAL.test(stop.remedy) ? usual : stop.remedy) };
}

/** For a request that started nothing. */
export function rewordFailure(error: Refusal | null | undefined): Refusal | null {
  if (!error) return null;
  const { code, message, remedy } = error;
  if (code.startsWith("input.document")) return new Refusal(code, message, `${remedy} Or remove it above.`);
  if (!FOR_A_TERMINAL.test(remedy)) return error;
  return new Refusal(code, message, "What you typed is kept. Change it, or tell whoever runs this server.");
}
