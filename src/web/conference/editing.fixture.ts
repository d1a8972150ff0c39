import type { ConferenceScenario } from "../../protocols/conference/schema.js";
import { parseScenario } from "../../protocols/scenario.fixture.js";
import { editText, readText } from "../editor/reading.js";
import { CONFERENCE_FORMS } from "./forms.js";
import type { EditedScenario } from "./scenario.js";

export const findView = () => ({ forms: CONFERENCE_FORMS });

/** What the forms show of a text. */
export const shown = (text: string) => readText(text, findView).scenario as unknown as EditedScenario;

/** The text after some edits in the forms. */
export function edited(text: string, ...edits: ((copy: EditedScenario) => unknown)[]): string {
  return edits.reduce((now, edit) => editText(now, findView, edit as never), text);
}

/** What the server makes of a text. It throws for any fault. */
export function played(text: string, variant?: string): ConferenceScenario {
  return parseScenario(text, "edited.yaml", { variant }) as ConferenceScenario;
}

/** Uses every shorthand, names things by their words, and has a comment in every kind of place. */
export const SHORTHAND = `# At the top.
title: 1.10
situation: The lease ends in June. # After a value.
chair: Mediator
totals: { cost: { atMost: 90 } }
proposal: { "How long is the lease?": five years, rent: 60, "Who paints the shed?": Port }
topics:
  # Before the first topic.
  - question: How long is the lease?
    options:
      - Two years # Short.
      # Before the middle option.
      - Five years
      - Ten years # Long.
    amounts: { cost: { Two years: 10, Ten years: 30 } }
  - { id: rent, question: What is the rent?, range: { from: 50, to: 80, step: 10 }, amounts: { cost: 1 } }
  - question: Who paints the shed?
    options: [Port, "10", "5"]
actors:
  - name: Port
    stance: The quay must be rebuilt.
    style: # To be written.
    scores: &points
      How long is the lease?: { Two years: 0, Five years: "20", Ten years: 35 }
      Rent: { 50: 0, 80: 65 }
    adjust: { when: { "How long is the lease?": Ten years, rent: { below: 70 } }, add: -30 }
    redLines: { rent: [50] }
    concerns:
      - { id: bank, topic: "how long is the lease?", for: TEN YEARS, text: The bank wants ten. }
      # Before the second concern.
      - { topic: rent, against: 50, text: Repairs are dear. }
  # Before the second actor.
  - name: Ferry
    stance: The route barely pays.
    secrets: We hold another pier.
    trust: { port: { Rent: 0.3 } }
    veto: yes
  - { name: Town, stance: Keep the route., scores: *points }
injects:
  - { to: ferry, confirms: bank, for: Ten years, text: The bank has written. }
variants:
  calm: { actors: { town: null, PORT: { positions: { "How long is the lease?": Five years } } } }
  other: { topics: [{ question: "Who paints the shed?", options: { port: Port, ferry: Ferry } }] }
# At the end.
`;
