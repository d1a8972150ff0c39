import type { Command } from "commander";

export function addExport(_root: Command): void {}
