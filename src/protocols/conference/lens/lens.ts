import type { EngineEvent } from "../../../core/event.js";
import type { Lens } from "../../../core/lens.js";
import type { ConferenceEvent } from "../rules/events.js";
import type { Conference } from "../rules/state.js";
import { type Attached, findPrivateDocuments } from "../scenario/reading/protocol.js";
import type { ConferenceScenario } from "../schema.js";
import { buildCast, buildTwins } from "./cast.js";
import { observe } from "./observe.js";
import { conferencePremises } from "./premises.js";
import { probe } from "./probe.js";
import { announce, canAct, revise } from "./revise.js";
import { without } from "./without.js";

export const conferenceLens = {
  cast: buildCast,
  observe,
  probe,
  twins: buildTwins,
  without,
  announce,
  canAct,
  revise,
  privateDocuments: (scenario) => [...findPrivateDocuments(scenario).values()].flat(),
  isOpenRoom: true,
  premises: conferencePremises,
} satisfies Lens<Attached, Conference, ConferenceEvent | EngineEvent<ConferenceScenario>>;
