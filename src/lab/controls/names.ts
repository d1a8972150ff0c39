import { MECHANISMS } from "../../core/settings.js";

/** The controls that are protocols: a group chat, one author of every part, and no talk at all. */
export const CHATS = ["plain", "masks", "alone"] as const;

export type ChatName = (typeof CHATS)[number];

const SWITCHES = MECHANISMS.map((mechanism) => `no-${mechanism}` as const);

export const CONTROLS = [...CHATS, "twins", "none", ...SWITCHES] as const;

export type Control = (typeof CONTROLS)[number];
