import type { EngineEvent } from "../../../core/event.js";
import type { Lens } from "../../../core/lens.js";
import type { ConferenceEvent } from "../rules/events.js";
import type { Conference } from "../rules/state.js";
import type { ConferenceScenario } from "../scenario/schema.js";
import { buildCast, buildTwins } from "./cast.js";
import { observe } from "./observe.js";
import { probe } from "./probe.js";
import { announce, revise } from "./revise.js";
import { without } from "./without.js";

export const conferenceLens = {
  cast: buildCast,
  observe,
  probe,
  twins: buildTwins,
  without,
  announce,
  revise,
} satisfies Lens<ConferenceScenario, Conference, ConferenceEvent | EngineEvent<ConferenceScenario>>;
