/**
 * Of a scenario's `language`, as people type it: "English", "British English", "en", "en-GB", "en_US", "en US".
 * Before a longer word, "en" is the French or Spanish for "in": "en français".
 */
export function isEnglish(language: string): boolean {
  return /^en\b(?!\s+\p{L}{4})|^en_|english/iu.test(language);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
