import type { Command } from "commander";

export function addInquiries(_root: Command): void {}
