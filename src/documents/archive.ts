import { posix } from "node:path";
import AdmZip from "adm-zip";
import iconv from "iconv-lite";
import { DissensusError } from "../core/errors.js";
import { MAX_UNPACKED_BYTES, refuseSize } from "./limits.js";
import { child, children, type Element, parseXml } from "./xml.js";

/** One file in the zip archive that an office document is. */
export interface ArchivePart {
  readonly root: Element | undefined;
  /** The parts that this one links to, by a link's id or by the last word of its type, such as "styles". */
  linked(idOrType: string | undefined): ArchivePart[];
}

/** The first bytes of an old Office format, and of any Office file with a password. */
const OLE = Buffer.from("d0cf11e0", "hex");

/** Gives `read` the archive's parts by their paths. The part at "" links to an Office file's "officeDocument". */
export function readArchive<T>(name: string, bytes: Uint8Array, read: (open: (path: string) => ArchivePart) => T): T {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (buffer.subarray(0, OLE.length).equals(OLE)) throw refuseEncrypted(name);
  try {
    const entries = new Map(
      new AdmZip(buffer).getEntries().map((entry) => [entry.entryName.replaceAll("\\", "/").toLowerCase(), entry]),
    );
    const parsed = new Map<string, Element | undefined>();
    let unpacked = 0;

    function parse(path: string): Element | undefined {
      const entry = entries.get(path.toLowerCase());
      if (!entry || parsed.has(path)) return parsed.get(path);
      // The library inflates no further than the size that an entry declares.
      unpacked += entry.header.size;
      if (unpacked > MAX_UNPACKED_BYTES) throw refuseSize(name, MAX_UNPACKED_BYTES / 1e6, "MB when unpacked");
      const data = entry.getData();
      // XML is UTF-8 unless it starts with the byte order mark of UTF-16.
      const text = iconv.decode(data, (data[0] ?? 0) >= 0xfe ? "utf-16" : "utf-8");
      parsed.set(path, children(parseXml(name, text))[0]);
      return parsed.get(path);
    }

    function open(path: string): ArchivePart {
      const folder = posix.dirname(path);
      return {
        get root() {
          return parse(path);
        },
        linked: (key) =>
          children(parse(posix.join(folder, "_rels", `${posix.basename(path)}.rels`)))
            .filter(({ attributes: { Id, Type } }) => Id === key || Type?.endsWith(`/${key}`))
            .map(({ attributes: { Target = "" } }) => open(posix.resolve("/", folder, Target).slice(1))),
      };
    }

    const manifest = children(parse("META-INF/manifest.xml"));
    if (manifest.some((file) => child(file, "encryption-data"))) throw refuseEncrypted(name);
    return read(open);
  } catch (cause) {
    if (cause instanceof DissensusError) throw cause;
    const message = `${name} is damaged, or is not the kind of file that its name says.`;
    throw new DissensusError("input.document-damaged", message, "Open it, and save it again.", { cause });
  }
}

/** The main part of a Word, PowerPoint or Excel file, whose root must have this name. */
export function openMainPart(open: (path: string) => ArchivePart, root: string): ArchivePart {
  const [main] = open("").linked("officeDocument");
  if (main?.root?.name !== root) throw new Error(`The archive holds no ${root}.`);
  return main;
}

function refuseEncrypted(name: string): DissensusError {
  return new DissensusError(
    "input.document-encrypted",
    `${name} is encrypted with a password, or is in an old Office format under a new name.`,
    "Open it, and save a copy in today's format with no password.",
  );
}
