import { expect, test } from "vitest";
import { hideFolder } from "./student-folder.js";

test("a model on disk is named without its folder, and any other in full", () => {
  const named = ["local:/home/me/clients/acme/m.gguf", "local:HuggingFaceTB/SmolLM3-3B", "ollama:team/model"];
  expect(named.map(hideFolder)).toEqual(["local:m.gguf", ...named.slice(1)]);
});
