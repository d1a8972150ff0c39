import { nonePolicy } from "../none/index.js";
import type { WargamePolicy } from "../policy.js";
import { recordStandings } from "../seat.js";

/** A person's moves come from their cues. These acts are only for steps at which there is nothing to ask them. */
export const personPolicy: WargamePolicy = { ...nonePolicy, assess: async (seat) => [recordStandings(seat, {})] };
