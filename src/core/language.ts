/** Of a scenario's `language`, as people type it: "English", "British English", "en", "en-GB", "en_US". */
export function isEnglish(language: string): boolean {
  return /^en(?:$|[-_])|english/i.test(language);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
