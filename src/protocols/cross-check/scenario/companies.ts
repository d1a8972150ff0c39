const PERIOD = /^(?:fy|cy|[qh][1-4])?(?:(?:19|20)\d\d(?:\d{4})?|\d\d)?(?:[qh][1-4])?$|^\d$/;

/** Words that say what a file or a folder holds, and not whose it is. */
const KIND = new RegExp(
  `^(?:${[
    "(?:filing|statement|announcement|report|result|release|source|document|doc|financial|account|earning)s?",
    "income|balance|sheets?|cash|flows?|cashflows?|balancesheet|operations|profit|loss|pnl|pl|press|news",
    "xbrl|inline|facts|company|companyfacts|companies|earlier|prior|annual|quarterly|interim|consolidated",
    "10k|10q|20f|8k|k|q|sec|edgar|data|txt|text|html|pdfs?|csv|json|and|of",
  ].join("|")})$`,
);

const toWords = (name: string): string[] =>
  name
    .normalize("NFC")
    .split(/[\s_.,()-]+/)
    .filter(Boolean);
const isPeriod = (word: string): boolean => PERIOD.test(word.toLowerCase());
const isName = (word: string): boolean => !isPeriod(word) && !KIND.test(word.toLowerCase());

/**
 * Whose a file is: the nearest folder that is named for someone, less its period, or else the start of its own name.
 * `acme-2024/income.txt`, `acme/2024/income.txt` and `xbrl/acme.json` are all acme's.
 */
export function findCompany(file: string): string | undefined {
  const folders = file.split("/").map(toWords);
  const own = folders.pop()?.slice(0, -1) ?? [];
  const folder = folders.findLast((words) => words.some(isName));
  if (folder) {
    const dated = folder.findIndex((word, at) => isPeriod(word) && word.length > 3 && folder.slice(0, at).some(isName));
    return (dated < 0 ? folder : folder.slice(0, dated))
      .filter((word) => !isPeriod(word) || /^\d\d?$/.test(word))
      .join(" ");
  }
  const rest = own.slice(own.findIndex((word) => !isPeriod(word)));
  const end = rest.findIndex((word) => !isName(word));
  return rest.slice(0, end < 0 ? undefined : end).join(" ") || undefined;
}
