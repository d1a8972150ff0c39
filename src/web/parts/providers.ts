import type { OfferedModel } from "../../app/service/models.js";

export const PROVIDERS: Readonly<Record<string, string>> = {
  anthropic: "Anthropic",
  openai: "OpenAI",
  google: "Google",
  ollama: "Ollama",
  "openai-compatible": "An OpenAI-compatible server",
};

/** Where the user's words and documents go. */
export function describeDestination({ name, embedded, estimates }: OfferedModel): string {
  if (embedded) return "It runs on this server, so your text stays there. It is downloaded on first use.";
  if (!estimates) return "Code plays the authored numbers, with template speech.";
  const provider = PROVIDERS[name.split(":")[0] ?? ""] ?? "its provider";
  return `Your text is sent to ${provider.replace(/^An /, "an ")}.`;
}
