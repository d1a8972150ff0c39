import { FolderOpen } from "lucide-react";
import { type ReactNode, useState } from "react";

const MOST_BYTES = 2_000_000;

/** UTF-8, or UTF-16 with its mark, which Windows editors write. */
async function textIn(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is larger than 2 MB, the limit for a scenario.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not text in UTF-8. Save it as that, or add it as a document.`);
  }
}

export function OpenFile({ onOpen }: { onOpen(text: string): unknown }): ReactNode {
  const [fault, setFault] = useState("");
  return (
    <>
      <label className="button quiet">
        <FolderOpen /> Open a file
        <input
          type="file"
          className="unseen"
          accept=".yaml,.yml,.json"
          onChange={({ target }) => {
            const [file] = target.files ?? [];
            setFault("");
            if (file) textIn(file).then(onOpen, (error: Error) => setFault(error.message));
            target.value = "";
          }}
        />
      </label>
      {fault && (
        <p className="fault" role="alert">
          {fault}
        </p>
      )}
    </>
  );
}
