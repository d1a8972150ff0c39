import { FolderOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import { ask } from "../api/request.js";
import { toAttachment } from "../parts/files.js";
import { Fault } from "../parts/states.js";
import { addScenario } from "./saving/sessions.js";

const MOST_BYTES = 2_000_000;

/** The server finds the file's encoding, as it does on the command line. */
async function readText(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is larger than 2 MB, the limit for a scenario.`);
  const { name, contents } = await toAttachment(file);
  return (await ask<{ text: string }>("/scenarios/decode", { body: { name, contents } })).text;
}

/** The file becomes a scenario of its own, so it replaces nothing. */
export function OpenFile(): ReactNode {
  const [, navigate] = useLocation();
  const [fault, setFault] = useState("");
  async function open(file: File): Promise<void> {
    navigate(`/scenarios/${await addScenario(await readText(file))}`);
  }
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
            if (file) open(file).catch((error: Error) => setFault(error.message));
            target.value = "";
          }}
        />
      </label>
      <Fault text={fault} />
    </>
  );
}
