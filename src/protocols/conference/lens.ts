import type { EngineEvent } from "../../core/event.js";
import type { Lens } from "../../core/lens.js";
import type { ConferenceEvent } from "./events.js";
import { castOf, twinsOf } from "./lens-cast.js";
import { observe } from "./lens-observe.js";
import { probe } from "./lens-probe.js";
import type { ConferenceScenario } from "./schema.js";
import type { Conference } from "./state.js";

export const conferenceLens = {
  cast: castOf,
  observe,
  probe,
  twins: twinsOf,
} satisfies Lens<ConferenceScenario, Conference, ConferenceEvent | EngineEvent<ConferenceScenario>>;
