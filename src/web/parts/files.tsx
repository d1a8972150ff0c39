import { FileText, Paperclip } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Remove } from "./fields.js";
import { Fault } from "./states.js";

export interface Attachment {
  readonly name: string;
  readonly contents: string;
  readonly encoding: "base64";
}

/** What fits one request, in base64. */
const MOST_BYTES = 25_000_000;
const MOST_FILES = 20;

/** The bytes go as they are, so that the server finds a text's encoding as it does on the command line. */
export function toAttachment(file: File): Promise<Attachment> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. If it is a folder, add the files in it.`));
    reader.onload = () =>
      resolve({ name: file.name, contents: String(reader.result).split(",").at(-1) ?? "", encoding: "base64" });
    reader.readAsDataURL(file);
  });
}

interface FilesProps {
  readonly label: string;
  readonly files: readonly Attachment[];
  /** The browser has refused to keep them. */
  readonly isUnkept?: boolean;
  onChange(files: Attachment[]): void;
  /** What can be said of each file. */
  renderChoice?(file: Attachment): ReactNode;
}

export function Files({ label, files, isUnkept, onChange, renderChoice }: FilesProps): ReactNode {
  const [fault, setFault] = useState("");
  async function add(chosen: readonly File[]): Promise<void> {
    const kept = files.filter(({ name }) => chosen.every((file) => file.name !== name));
    const sizes = [...kept.map(({ contents }) => 0.75 * contents.length), ...chosen.map(({ size }) => size)];
    if (sizes.length > MOST_FILES || sizes.reduce((sum, size) => sum + size, 0) > MOST_BYTES) {
      return setFault(
        `The limit is ${MOST_FILES} files and ${MOST_BYTES / 1e6} MB in all. Add only what is to be discussed.`,
      );
    }
    setFault("");
    onChange([...kept, ...(await Promise.all(chosen.map(toAttachment)))]);
  }
  return (
    <div className="stack tight">
      <label className="drop">
        <Paperclip />
        <span>
          <b>{label}</b>{" "}
          <small>PDF, Word, slides, workbooks, web pages, mail or text. Drop them here, or browse.</small>
        </span>
        <input
          type="file"
          multiple
          title=""
          onChange={({ target }) => {
            add([...(target.files ?? [])]).catch((error: Error) => setFault(error.message));
            target.value = "";
          }}
        />
      </label>
      <Fault text={fault} />
      <Fault text={isUnkept && "This browser will not keep the documents. After a reload, add them again."} />
      {files.map((file) => (
        <div key={file.name} className="file">
          <FileText />
          <span className="grow">{file.name}</span>
          {renderChoice?.(file)}
          <Remove what={file.name} onClick={() => onChange(files.filter((each) => each !== file))} />
        </div>
      ))}
    </div>
  );
}

/** Hands the user a file. It is never opened as a page of this site. */
export function save(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
