import { createRequire } from "node:module";

const { version, description } = createRequire(import.meta.url)("../../package.json");

export const ABOUT: { readonly version: string; readonly description: string } = { version, description };
