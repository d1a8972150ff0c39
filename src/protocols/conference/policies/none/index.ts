import { guided } from "../guided/index.js";

/** The baseline. With no model to call, the guided acts use the authored numbers and speak their templates. */
export const none = guided;
