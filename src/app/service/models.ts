import { DissensusError } from "../../core/errors.js";
import { NO_MODEL } from "../../core/settings.js";
import { describeProviders, type Provider, resolveEndpoint, type SavedKey } from "../../models/endpoint.js";
import { type HostedName, parseName } from "../../models/name.js";
import { openModel, resolveModel } from "../../models/open.js";
import { listChatModels } from "../../models/prices.js";
import type { RunEstimate } from "../estimate.js";
import { modelsFolder } from "../folders.js";
import { createUnpricedError } from "../options.js";
import { changeSavedModels, readSavedKeys, type SavedModels } from "../saved-models.js";
import { newSettings } from "../settings.js";
import { toDeliberation } from "./deliberate.js";
import type { ModelRequest, SentScenario } from "./requests.js";
import { checkSent } from "./scenarios.js";
import type { Service } from "./service.js";

export interface OfferedModel {
  readonly name: string;
  /** It runs in this process, and is downloaded on first use. */
  readonly embedded: boolean;
  /** It is too small to choose its own moves. */
  readonly guided: boolean;
  /** It was added over HTTP, and can be removed. */
  readonly added: boolean;
  /** Rough guesses for a question with no document, and for three actors on two topics. Null with no model. */
  readonly estimates: { readonly deliberation: RunEstimate; readonly conference: RunEstimate } | null;
}

export interface OfferedProvider extends Provider {
  /** Ids that the price list knows, as suggestions. */
  readonly models: readonly string[];
}

const TYPICAL = {
  deliberation: toDeliberation({ question: "Should we sign the lease?" }),
  conference: {
    title: "A lease",
    situation: "A lease ends in June, and three parties must agree on the next.",
    topics: ["How long is the lease?", "What is the rent?"],
    actors: ["Owner", "Tenant", "Council"].map((name) => ({ name, stance: "We want terms that suit us." })),
  },
};

/** Long enough for Ollama to load a model. */
const TEST_SECONDS = 90;

/** The usual shapes of the providers' keys. */
const KEY_LIKE = /\b(sk-|AIza)[\w-]{16,}/;

export async function listOfferedModels(service: Service): Promise<OfferedModel[]> {
  const { offer } = service;
  const offered: OfferedModel[] = [];
  for (const name of offer.models) {
    const estimate = async (scenario: SentScenario): Promise<RunEstimate> =>
      (await checkSent(service, { scenario, model: name })).estimate;
    const estimates =
      name === NO_MODEL
        ? null
        : { deliberation: await estimate(TYPICAL.deliberation), conference: await estimate(TYPICAL.conference) };
    const { profiles } = await newSettings([], { ...offer.choose(name), skipKeyCheck: true });
    const [embedded, guided] = [parseName(name).kind === "local", profiles[name]?.latitude === "guided"];
    offered.push({ name, embedded, guided, added: offer.added.includes(name), estimates });
  }
  return offered;
}

/** Those of which a model can be added, which on a shared server is none. */
export async function listProviders({ offer }: Service): Promise<OfferedProvider[]> {
  const providers = offer.isPersonal ? describeProviders() : [];
  return Promise.all(providers.map(async (each) => ({ ...each, models: await listChatModels(each.kind) })));
}

/** Everyone who has a token sees and plays on the same runs, so a key or an address of one would be everyone's. */
function requirePersonal({ offer }: Service): void {
  if (offer.isPersonal) return;
  const message = "This server is shared, so only whoever runs it can change its models.";
  throw new DissensusError("access.shared", message, "Choose one of those on offer, or ask for another.");
}

/** Makes one short request, which proves the address, the key and the model's name. Its reply is not kept. */
async function greet(name: string, baseUrl: string | undefined, saved: readonly SavedKey[], left: AbortSignal) {
  const { profile } = await resolveModel(name, { baseUrl, saved });
  if (!profile || parseName(name).kind === "local")
    throw new DissensusError("input.model", "That model has no address or key to test.", "Use it as it is.");
  const model = await openModel(name, { profile, baseUrl, saved, folder: modelsFolder() });
  const late = AbortSignal.timeout(1000 * TEST_SECONDS);
  const request = { messages: [{ role: "user", content: "Reply with one word: ready" }] as const, maxTokens: 20 };
  const context = {
    signal: AbortSignal.any([left, late]),
    effort: "none",
    reserve: async () => async () => {},
  } as const;
  try {
    await model.say({ ...request, temperature: 0, seed: 1 }, context);
  } catch (error) {
    if (!context.signal.aborted) throw error;
    throw new DissensusError("model.timeout", `${name} gave no answer in ${TEST_SECONDS} s.`, "Try again later.");
  } finally {
    await model.close();
  }
}

export async function testModel({ offer }: Service, typed: string, signal: AbortSignal): Promise<void> {
  const name = offer.named(typed);
  await greet(name, offer.choose(name).baseUrl, await readSavedKeys(name), signal);
}

/** No message here repeats what was typed, since a key may be in the wrong field. */
function readAddition({ provider: kind, id: typed, key: pasted, baseUrl }: ModelRequest): SavedKey {
  const refuse = (message: string, remedy: string) => new DissensusError("input.model", message, remedy);
  const [id, key] = [typed.trim(), pasted?.trim() || undefined];
  const isKey = (text = ""): boolean => KEY_LIKE.test(text) || (!!key && key.length >= 8 && text.includes(key));
  if (isKey(id) || isKey(baseUrl))
    throw refuse("The model's name or address holds a key, and both are stored with each run.", "Give the key apart.");
  if (!/^[!-~]+$/.test(id))
    throw refuse("The model's name is empty, or has a space in it.", "Copy it from its provider.");
  if (key !== undefined && /[^!-~]/.test(key))
    throw refuse("The key holds a space or another character that no key has.", "Copy it again.");
  const { needsKey, needsAddress } = describeProviders().find((each) => each.kind === kind) ?? {};
  if (needsKey && key === undefined) throw refuse("That provider needs a key.", "Copy one from your account there.");
  if (needsAddress !== (baseUrl !== undefined)) {
    const message = needsAddress ? "That kind of model needs an address." : "That provider has an address of its own.";
    throw refuse(message, "Give an address for an OpenAI-compatible server, and for no other.");
  }
  const name: HostedName = { kind, id };
  return { name: `${kind}:${id}`, url: resolveEndpoint(name, { baseUrl, skipKeyCheck: true }).url, key };
}

/** Its key goes. An address that was typed is remembered, so that a run which names it never sends it a variable's key. */
function withoutModel(models: SavedModels["models"], removed: string): SavedModels["models"] {
  return models.flatMap(({ name, url, ...rest }) => {
    if (name !== removed) return { name, url, ...rest };
    return parseName(name).kind === "openai-compatible" ? { name, url, isRemoved: true } : [];
  });
}

/** Saves a model only once it has answered, and makes it the default. */
export async function addModel(service: Service, request: ModelRequest, signal: AbortSignal): Promise<void> {
  requirePersonal(service);
  const { offer } = service;
  const added = readAddition(request);
  const { name, url } = added;
  const options = { baseUrl: request.baseUrl, saved: [added] };
  if (offer.models.includes(name) && !offer.added.includes(name) && offer.choose(name).baseUrl !== undefined) {
    const message = "This server was started with a model of that name, at an address of its own.";
    throw new DissensusError("input.model", message, "Use that one, or add a model of another name.");
  }
  if (offer.limits.maxCost !== Infinity && !(await resolveModel(name, options)).priced) {
    const { code, message } = createUnpricedError(`the price of ${name}`);
    throw new DissensusError(code, message, "Choose a model whose price is listed.");
  }
  await greet(name, options.baseUrl, options.saved, signal);
  await changeSavedModels(({ models }) => ({
    chosen: name,
    models: [...withoutModel(models, name).filter((each) => each.name !== name || each.url !== url), added],
  }));
  await offer.reload(name);
}

export async function removeModel(service: Service, name: string): Promise<void> {
  requirePersonal(service);
  await changeSavedModels((saved) => ({ ...saved, models: withoutModel(saved.models, name) }));
  await service.offer.reload();
}

export async function chooseModel(service: Service, typed: string): Promise<void> {
  requirePersonal(service);
  const chosen = service.offer.named(typed);
  await changeSavedModels((saved) => ({ ...saved, chosen }));
  await service.offer.reload(chosen);
}
