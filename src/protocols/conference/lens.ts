import type { EngineEvent } from "../../core/event.js";
import type { Lens } from "../../core/lens.js";
import type { ConferenceEvent } from "./events.js";
import { buildCast, buildTwins } from "./lens-cast.js";
import { observe } from "./lens-observe.js";
import { probe } from "./lens-probe.js";
import { announce, revise } from "./lens-revise.js";
import type { ConferenceScenario } from "./schema.js";
import type { Conference } from "./state.js";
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
