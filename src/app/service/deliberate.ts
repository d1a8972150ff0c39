import type { DeliberationRequest, SentScenario } from "./requests.js";
import type { Service } from "./service.js";
import { submitRun } from "./submit.js";

export function toDeliberation({ question, roles, rounds }: DeliberationRequest): SentScenario {
  return { protocol: "deliberation", question, roles, rounds };
}

export function submitDeliberation(service: Service, request: DeliberationRequest): Promise<string> {
  return submitRun(service, { ...request, scenario: toDeliberation(request) });
}
