/** Who may be given a deliverable: anyone at the table, or only whoever ran the rehearsal. */
export type Sharing = "shareable" | "private";

const PRIVATE_FOLDER = "private";

/** The line at the head of each file. */
export const SHARING_NOTICES: Readonly<Record<Sharing, string>> = {
  shareable: "May be shared: this holds only what every side saw or heard.",
  private: "Private: do not hand this to the other side. It shows what the actors kept from each other.",
};

export function privateName(name: string): string {
  return `${PRIVATE_FOLDER}/${name}`;
}

/** Takes a deliverable's name, or the path or address that it was written to. */
export function isInPrivateFolder(path: string): boolean {
  return path.split(/[\\/]/).at(-2) === PRIVATE_FOLDER;
}
