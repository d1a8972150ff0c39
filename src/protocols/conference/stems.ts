import type { Random } from "../../core/random.js";
import type { Mind } from "../../mind/mind.js";
import { plainly } from "./gist.js";
import type { Move } from "./move.js";
import type { Room } from "./room.js";

export function inEnglish(room: Room): boolean {
  return /^en\b|english/i.test(room.setting.language);
}

export function stemsFor(_mind: Mind, room: Room, move: Move, _random: Random): string[] {
  return [plainly(room.topics, move), plainly(room.topics, move)];
}
