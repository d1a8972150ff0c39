/** `quit` is the shell's convention for a program that Ctrl-C ended. */
export const EXIT = { done: 0, failed: 1, badInput: 2, paused: 3, quit: 130 } as const;
