import { stripVTControlCharacters } from "node:util";
import { DissensusError, Pause } from "../../core/errors.js";
import type { Endpoint } from "../endpoint.js";
import { hideKey } from "./answer.js";
import type { Failure } from "./failure.js";

/** The code of the error that a shorter request could avoid. */
const TOO_LONG = "model.window";

export function isTooLong(error: unknown): boolean {
  return error instanceof DissensusError && error.code === TOO_LONG;
}

/** What the user is told of a failure that will not be retried. It has no `cause`, which could carry the key. */
export function explain(failure: Failure, endpoint: Endpoint, proven: boolean): DissensusError {
  const { kind, id, url, key, keyVariable } = endpoint;
  const name = `${kind}:${id}`;
  const said = `(${quote(failure.message, key)})`;
  switch (failure.why) {
    case "quota": {
      const remedy = "Add credit or wait for the quota to renew, then resume the run; or resume with another --model.";
      return new Pause("model.quota", `The quota or credit for ${name} is used up ${said}.`, remedy);
    }
    case "key": {
      const refused = keyVariable ? `refused the key in ${keyVariable}` : "refused the key";
      const remedy = keyVariable
        ? `Set ${keyVariable} to a valid key that may use ${id}.`
        : `Enter a valid key that may use ${id}, on the page Models.`;
      return new DissensusError("model.key", `${url} ${key ? refused : "wants a key"} ${said}.`, remedy);
    }
    case "not-found": {
      const remedy =
        kind === "ollama"
          ? `Run "ollama pull ${id}", or see what is installed with "ollama list".`
          : "Check the model's id against the provider's list, and the path of --base-url if you gave one.";
      return new DissensusError("model.unknown", `${url} does not serve ${id} ${said}.`, remedy);
    }
    case "too-long": {
      const remedy =
        "Resume with --window set to what the server takes, shorten the scenario's texts, or use a model, server or plan that takes longer requests.";
      return new DissensusError(TOO_LONG, `A request is too long for ${name} ${said}.`, remedy);
    }
    case "rejected": {
      const remedy = "Check that it is a chat model, or choose another --model.";
      return new DissensusError("model.rejected", `${name} rejected a request ${said}.`, remedy);
    }
    case "unreachable": {
      const remedy =
        kind === "ollama"
          ? 'Start it with "ollama serve", or give its address in OLLAMA_HOST or --base-url.'
          : "Check that the server is running, that --base-url is right and that the network is up.";
      return new (proven ? Pause : DissensusError)("model.unreachable", `Cannot reach ${url} ${said}.`, remedy);
    }
    case "foreign": {
      const message = `${url} does not answer in the ${kind} format ${said}.`;
      const remedy = "Check that --base-url is the address of the API, and that the model's kind matches the server.";
      return new (proven ? Pause : DissensusError)("model.format", message, remedy);
    }
    default: {
      const limited = failure.why === "limited";
      const message = `${name} ${limited ? "is not taking requests for now" : "keeps failing"} ${said}.`;
      const when = failure.wait ? `in ${Math.ceil(failure.wait / 60_000)} min` : "later";
      const remedy = `Resume the run ${when}, or resume with another --model.`;
      return new Pause(limited ? "model.rate-limit" : "model.unavailable", message, remedy);
    }
  }
}

/** One short, plain line. Providers echo part of a wrong key, so anything shaped like one goes too. */
function quote(text: string, key: string | undefined): string {
  const line = hideKey(stripVTControlCharacters(text), key)
    .replace(/\b(sk-|AIza)[\w*.-]{4,}/g, "[key]")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/\.? ?$/, "");
  return line.length > 300 ? `${line.slice(0, 300)}…` : line;
}
