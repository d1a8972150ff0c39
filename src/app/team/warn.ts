let hear = (message: string): void => void process.stderr.write(`${message}\n`);

/** Tells the operator of trouble that stops no run. */
export function warn(message: string): void {
  hear(message);
}

/** A server or a worker sends its warnings to its log. */
export function sendWarningsTo(listener: (message: string) => void): void {
  hear = listener;
}
