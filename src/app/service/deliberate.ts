import type { Service } from "./service.js";
import { type Choices, submitRun } from "./submit.js";
import type { SentDocument, SentScenario } from "./uploads.js";

export interface DeliberationRequest extends Choices {
  readonly question: string;
  readonly documents?: readonly SentDocument[];
  readonly roles?: readonly (string | { readonly name: string; readonly focus?: string; readonly model?: string })[];
  readonly rounds?: number;
}

export function toDeliberation({ question, roles, rounds }: DeliberationRequest): SentScenario {
  return { protocol: "deliberation", question, roles, rounds };
}

export function submitDeliberation(service: Service, request: DeliberationRequest): Promise<string> {
  return submitRun(service, { ...request, scenario: toDeliberation(request) });
}
