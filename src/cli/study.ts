import type { Command } from "commander";

export function addStudy(_root: Command): void {}
