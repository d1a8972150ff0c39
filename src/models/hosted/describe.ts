import { request } from "undici";
import type { Endpoint } from "../endpoint.js";
import { openDispatcher } from "../proxy.js";
import { guessReasoner, type Reasoner } from "./effort.js";
import { at } from "./failure.js";

/** A server that is slower than this to describe itself is left to its first overflow error. */
const MILLISECONDS = 3000;

/** Ollama allocates the whole window, and a model's own 262,144 tokens would not fit a desktop's memory. */
const OLLAMA_WINDOW = 16_384;

/** Asks the model's own server about itself. Undefined when it does not say, since many have no such route. */
async function lookUp({ key }: Endpoint, url: string, body?: object): Promise<unknown> {
  const dispatcher = openDispatcher();
  try {
    const response = await request(url, {
      ...(body && { method: "POST", body: JSON.stringify(body) }),
      headers: { ...(body && { "content-type": "application/json" }), ...(key && { authorization: `Bearer ${key}` }) },
      signal: AbortSignal.timeout(MILLISECONDS),
      dispatcher,
    });
    const said = await response.body.json();
    return response.statusCode === 200 ? said : undefined;
  } catch {
    return undefined;
  } finally {
    await dispatcher.destroy();
  }
}

function showOllama(endpoint: Endpoint): Promise<unknown> {
  return lookUp(endpoint, `${endpoint.url}/api/show`, { model: endpoint.id });
}

function firstCount(...values: unknown[]): number | undefined {
  return values.find((value): value is number => Number.isSafeInteger(value) && Number(value) > 0);
}

function toList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The window that an Ollama or OpenAI-compatible server gives the model. No model is asked anything. */
export async function fetchWindow(endpoint: Endpoint): Promise<number | undefined> {
  const { kind, id, url } = endpoint;
  if (kind === "ollama") return readOllamaWindow(await showOllama(endpoint));
  const findModel = (list: unknown): unknown => {
    const models = toList(at(list, "data"));
    // llama.cpp answers to any id with its one model.
    const only = models.length === 1 && at(models[0], "owned_by") === "llamacpp" ? models[0] : undefined;
    return models.find((model) => at(model, "id") === id) ?? only;
  };
  const listed = findModel(await lookUp(endpoint, `${url}/models`));
  const window = firstCount(
    at(listed, "max_model_len"), // vLLM
    at(listed, "meta", "n_ctx"), // llama.cpp
    at(listed, "top_provider", "context_length"), // OpenRouter
    at(listed, "context_length"),
    at(listed, "context_window"),
  );
  if (window !== undefined || !url.endsWith("/v1")) return window;
  const root = url.slice(0, -"/v1".length);
  const [llamaCpp, lmStudio] = await Promise.all([
    lookUp(endpoint, `${root}/props`),
    lookUp(endpoint, `${root}/api/v0/models`),
  ]);
  // LM Studio also gives the most that the model could take, which says nothing of how it will be loaded.
  return firstCount(
    at(llamaCpp, "default_generation_settings", "n_ctx"),
    at(findModel(lmStudio), "loaded_context_length"),
  );
}

function readOllamaWindow(shown: unknown): number | undefined {
  const facts = Object.entries(at(shown, "model_info") ?? {});
  const trained = firstCount(...facts.map(([name, value]) => /^[^.]+\.context_length$/.test(name) && value));
  const configured = firstCount(Number(/^num_ctx\s+(\d+)/m.exec(String(at(shown, "parameters")))?.[1]));
  return trained === undefined ? configured : Math.min(trained, configured ?? OLLAMA_WINDOW);
}

/** llama.cpp goes on from an unfinished last turn of the assistant's, unless the model's template has it reason. */
export async function fetchTakesPrefill(endpoint: Endpoint): Promise<boolean> {
  if (endpoint.kind !== "openai-compatible" || !endpoint.url.endsWith("/v1")) return false;
  const template = at(await lookUp(endpoint, endpoint.url.replace(/v1$/, "props")), "chat_template");
  return typeof template === "string" && !/think|channel/i.test(template);
}

export async function fetchOllamaReasoner(endpoint: Endpoint): Promise<Reasoner> {
  const shown = await showOllama(endpoint);
  const values = toList(at(shown, "thinking", "values"));
  const guess = guessReasoner(endpoint);
  if (values.length > 0) {
    if (values.includes(false)) return values.length === 1 ? "never" : "switch";
    return values.includes("low") ? "levels" : "always";
  }
  if (guess === "levels" || at(shown, "details", "family") === "gptoss") return "levels";
  const capabilities = toList(at(shown, "capabilities"));
  if (capabilities.length === 0) return guess;
  if (!capabilities.includes("thinking")) return "never";
  // Before Ollama listed the values, only the template showed it: one that opens the reasoning and never reads the switch.
  const template = String(at(shown, "template"));
  return template.includes("<think>") && !/\.Think\b/.test(template) ? "always" : "switch";
}
