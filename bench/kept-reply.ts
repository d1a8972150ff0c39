import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { Agent, fetch } from "undici";

/** Puts one prompt to a served model, as a chat window would. The reply is kept at `path`, and read from there next time. */
export async function askAndKeep(
  path: string,
  baseUrl: string | undefined,
  model: string | undefined,
  prompt: string,
): Promise<string> {
  if (existsSync(path)) return readFileSync(path, "utf8");
  const dispatcher = new Agent({ headersTimeout: 0 });
  try {
    const response = await fetch(`${baseUrl}/chat/completions`, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${process.env.OPENAI_API_KEY ?? ""}` },
      body: JSON.stringify({ model, max_tokens: 16_000, messages: [{ role: "user", content: prompt }] }),
      dispatcher,
    });
    if (!response.ok) throw new Error(`${model} answered ${response.status}: ${await response.text()}`);
    const { choices } = (await response.json()) as { choices: [{ message: { content: string } }] };
    writeFileSync(path, choices[0].message.content);
    return choices[0].message.content;
  } finally {
    await dispatcher.close();
  }
}
