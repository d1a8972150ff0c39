/**
 * A failure that a user can act on. `code` is stable for programs; a code that starts with `input.` means that the
 * input was bad and nothing was started.
 */
export class DissensusError extends Error {
  override readonly name: string = "DissensusError";
  readonly code: string;
  readonly remedy: string;

  constructor(code: string, message: string, remedy: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.remedy = remedy;
  }
}

/** Stops a run without failing it: a spent budget, an exhausted quota, an interruption. `resume` goes on. */
export class Pause extends DissensusError {
  override readonly name: string = "Pause";
}
