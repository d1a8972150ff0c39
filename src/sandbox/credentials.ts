import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import ignore from "ignore";

/** Files that exist to hold credentials, written as in `.gitignore`. */
const CREDENTIAL_FILES = ignore().add([
  ...[".env", ".env.*", "*.env", ".envrc", ".envrc.*", ".flaskenv", ".dev.vars", "*.tfvars", "*.tfvars.json"],
  ...["*.tfstate", "*.tfstate.*", ".terraformrc", ".vault-token", ".vault_pass*", ".htpasswd", ".*_history"],
  ...["**/.docker/config.json", ".dockercfg", "kubeconfig", "*.kubeconfig", ".s3cfg", ".boto", "rclone.conf"],
  ...[".npmrc", ".yarnrc.yml", ".pypirc", ".netrc", "_netrc", ".git-credentials", ".pgpass", ".my.cnf"],
  ...["id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*", "*_rsa", "*_ed25519", "*.ppk", "*.ovpn", "*.kdbx"],
  ...["*.pem", "*.key", "*.p8", "*.p12", "*.pfx", "*.jks", "*.keystore", "*.keytab", "*.secret", ".secrets"],
  ...["client_secret*.json", "service[-_]account*.json", "serviceAccount*.json"],
  ...["credentials", ".credentials"],
  ...["json", "yml", "yaml", "toml", "ini", "txt", "csv", "xml", "properties"].flatMap((extension) =>
    ["credentials", ".credentials", "*[-_.]credentials", "secrets", "*[-_.]secrets", "secrets.*"].map(
      (name) => `${name}.${extension}`,
    ),
  ),
  ...["!*.example", "!*.sample", "!*.template", "!*.dist", "!*.pub"],
  // A folder with such a name is usually source code, and only these are not.
  ...["!*/", ".aws/", ".azure/", ".ssh/", ".gnupg/", ".kube/", ".secrets/", "**/.config/gcloud/", "**/.config/gh/"],
]);

const SECRET_NAME =
  "(?:passw(?:or)?d|passphrase|[_.-]pass|(?:\\b|_)pwd|secret|token|_auth|(?:api|access|account|private|secret|signing|encryption)[_-]?key(?:_base)?)";
const NAMED_VALUE = new RegExp(`(?:${SECRET_NAME}["']? *[:=]|^(?!#).*\\bpassword ) *["']?([^\\s"']{6,})`, "gim");

/** Keys with a fixed form that secretlint's preset lacks. The first group, where there is one, is the credential. */
const MORE_FORMS = [
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /\b(?:[sr]k_(?:live|test)_|whsec_|glpat-|gsk_|xai-|dckr_pat_|hvs\.|pypi-Ag|GOCSPX-|AIza|ya29\.)[\w-]{20,}/g,
  /\b(?:hf_|gh[pousr]_)[A-Za-z0-9]{30,}|\bsk-(?=[\w-]{0,60}\d)[\w-]{32,}/g,
  /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}/g,
  // Also a key that is encrypted, cut short, or quoted line by line.
  /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:\\[rn]|[\s"'+,#>])+((?:[\w-]+: .*\s+){0,3}[A-Za-z0-9+/=]{16,}(?:(?:\\[rn]|[\s"'+,#>])+(?:[A-Za-z0-9+/=]{16,}|[A-Za-z0-9+/=]+(?=(?:\\[rn]|[\s"'+,#>])+-----END)))*)/g,
];

/** Values that only the words before them mark as credentials, so they must also look like one. */
const IN_CONTEXT = [
  new RegExp(`${SECRET_NAME}["'\\]]{0,2}\\s{0,20}(?::=|=>|[:=])\\s{0,20}["'\`]([^\\s"'\`]{8,4000})["'\`]`, "gi"),
  new RegExp(`${SECRET_NAME}(?:=|: +| = )([\\w+/=@!#%^&*~-]{8,500})(?=[ \\t]*(?:#.*)?$|;\\w+=|["'])`, "gim"),
  // A dot may be code, as in `password: config.db2`, unless a sign that no name holds comes with it.
  new RegExp(`${SECRET_NAME}(?:=|: +)(?=\\S{0,100}\\w[$@#%]\\w)([\\w.$+/=@!#%^&*~-]{8,500})[ \\t]*$`, "gim"),
  // An XML element or attribute, and a pair of arguments such as PHP's `define`.
  new RegExp(`${SECRET_NAME}>([^\\s<]{8,4000})</`, "gi"),
  new RegExp(`${SECRET_NAME}["'](?:, {0,20}| {1,20}value=)["']([^\\s"']{8,4000})["']`, "gi"),
  /\b(?:Bearer|Basic) ([\w+/=.~-]{16,4000})/g,
];

/** A password may be a plain word. It is taken for one where it is assigned as a literal or a setting. */
const PLAIN_PASSWORDS = [
  /passw(?:or)?d(?:["']?\s{0,20}[:=]\s{0,20}|["'], {0,20}(?=\S{8,100}\);))["']([A-Za-z][a-z_-]{7,100})["']/gi,
  /(?:_PASSW(?:OR)?D(?:=|: +)|^[\w.]{0,100}passw(?:or)?d=|^[ \t-]{0,100}passw(?:or)?d: +(?=[a-z]+\r?$))([A-Za-z-]{8,100})[ \t]*$/gm,
];
/** Labels, types and stand-ins, which would be hidden wherever else they appear. */
const NO_PASSWORD = /pass|secret|require|optional|invalid|incorrect|undefined|example|change|postgres|string|field/i;

const LOGIN = /:\/\/([^\s:/@"'`]{0,100}:([^\s/@"'`]{1,200}))@/g;
const TEMPLATE = /\$\{|\{\{|^[$<{%]|^\*+$|^\[hidden-/;

/** The preset's other rule lets a comment switch scanning off. */
const SCANNERS = rules.filter(({ meta }) => meta.type === "scanner" && !meta.id.endsWith("filter-comments"));

export function isCredentialFile(path: string): boolean {
  return ignore.isPathValid(path) && CREDENTIAL_FILES.ignores(path);
}

function looksRandom(value: string): boolean {
  const isMixed = /\d/.test(value)
    ? /[a-z]/i.test(value)
    : value.length >= 32 && /[a-z]/.test(value) && /[A-Z]/.test(value);
  return isMixed && !TEMPLATE.test(value);
}

/**
 * Runs secretlint's rules directly. Its engine keeps a timing mark for every call for as long as the process lives,
 * and a rule's message names the value more exactly than its range does.
 */
function scan(content: string): string[] {
  const found: string[] = [];
  const context = {
    createTranslator: () => (_id: string, data: Record<string, string>) => Object.values(data)[0],
    report: ({ message }: { message: string }) => found.push(message),
  };
  for (const rule of SCANNERS) rule.create(context as never, {}).file?.({ content, ext: "" } as never);
  return found;
}

function findMatches(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([whole, group]) => group ?? whole);
}

/** The credentials that a text holds and that their form alone gives away. */
export function findKeys(text: string): string[] {
  const keys = [...scan(text), ...MORE_FORMS.flatMap((form) => findMatches(text, form))];
  // The rest of an address is no secret, and may be what needs mending.
  return keys.filter((key) => key && findMatches(key, LOGIN).length === 0);
}

/** Every credential that a text holds. */
export function findCredentials(text: string): string[] {
  const logins = [...text.matchAll(LOGIN)].flatMap(([, login = "", password = ""]) =>
    // A password such as "postgres" is hidden only beside its user's name.
    TEMPLATE.test(password) ? [] : password.length >= 8 && looksRandom(password) ? password : login,
  );
  const named = IN_CONTEXT.flatMap((pattern) => findMatches(text, pattern)).filter(looksRandom);
  const plain = PLAIN_PASSWORDS.flatMap((pattern) => findMatches(text, pattern)).filter(
    (word) => !NO_PASSWORD.test(word),
  );
  return [...new Set([...findKeys(text), ...logins, ...named, ...plain])];
}

/** What may be secret in a file that exists to hold credentials, whatever its format. */
export function findValues(text: string): string[] {
  const lines = text.split("\n").map((line) => line.trim());
  const words = text.match(/[^\s"'`=:,;]{8,}/g) ?? [];
  return [
    ...findCredentials(text),
    ...findMatches(text, NAMED_VALUE).filter((value) => !TEMPLATE.test(value)),
    ...words.filter(looksRandom),
    ...lines.filter((line) => line.length >= 12),
  ];
}

/** A value of several lines is also hidden line by line, since a command may print a part of it, or indent it. */
export function addSingleLines(values: readonly string[]): string[] {
  return values.flatMap((value) => [
    value,
    ...(value.includes("PRIVATE KEY") || /\n|\\n/.test(value) ? (value.match(/[\w+/=]{16,}/g) ?? []) : []),
  ]);
}

/** Replaces each value by its mask. Where two overlap, the longer goes first. */
export function hide(
  text: string,
  values: Iterable<string>,
  getMask: (value: string) => string = () => "[hidden]",
): string {
  const present = [...new Set(values)].filter((value) => text.includes(value)).sort((a, b) => b.length - a.length);
  return present.reduce((hidden, value) => hidden.replaceAll(value, () => getMask(value)), text);
}
