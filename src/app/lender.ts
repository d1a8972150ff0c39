export interface Borrowed<T> {
  readonly value: T;
  /** The last borrower's release closes it. */
  release(): Promise<void>;
}

/** Opens each thing once, for as long as anyone has it. */
export function createLender<T>(
  close: (value: T) => Promise<unknown>,
): (key: string, open: () => Promise<T>) => Promise<Borrowed<T>> {
  const loans = new Map<string, { readonly opened: Promise<T>; borrowers: number }>();
  return async (key, open) => {
    const loan = loans.get(key) ?? { opened: open(), borrowers: 0 };
    loans.set(key, loan);
    loan.borrowers += 1;
    const wasLast = (): boolean => --loan.borrowers === 0 && loans.delete(key);
    const value = await loan.opened.catch((error: unknown) => {
      wasLast();
      throw error;
    });
    return { value, release: async () => void (wasLast() && (await close(value))) };
  };
}
