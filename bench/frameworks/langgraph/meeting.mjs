// The meeting as LangGraph's own guides build a group chat: a node for each actor, and one shared list of messages.
// Usage: node meeting.mjs JOB, where JOB is the JSON that ../contenders.ts sends.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { AIMessage } from "@langchain/core/messages";
import { END, MessagesDeltaValue, MessagesValue, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";

const { file, url, home, turns, meetings, delta } = JSON.parse(process.argv[2]);
const { situation, topics, actors } = JSON.parse(readFileSync(file, "utf8"));

// A bare request, since a provider's client would add CPU time that is not the framework's.
async function speak({ name, stance }, messages) {
  const system = `You are ${name}. ${situation} ${topics[0].question} Your stance: ${stance}`;
  const heard = messages.map((said) =>
    said.name === name
      ? { role: "assistant", content: said.content }
      : { role: "user", content: `${said.name}: ${said.content}` },
  );
  const response = await fetch(`${url}/chat/completions`, {
    method: "POST",
    body: JSON.stringify({ model: "mock", messages: [{ role: "system", content: system }, ...heard] }),
  });
  return { messages: [new AIMessage({ name, content: (await response.json()).choices[0].message.content })] };
}

const graph = new StateGraph(new StateSchema({ messages: delta ? MessagesDeltaValue : MessagesValue }));
for (const actor of actors) graph.addNode(actor.name, ({ messages }) => speak(actor, messages));
graph.addEdge(START, actors[0].name);
for (const [seat, { name }] of actors.entries()) {
  const next = actors[(seat + 1) % actors.length].name;
  graph.addConditionalEdges(name, ({ messages }) => (messages.length < turns ? next : END), [next, END]);
}
const checkpointer = SqliteSaver.fromConnString(join(home, "checkpoints.db"));
const meeting = graph.compile({ checkpointer });

const ended = await Promise.all(
  Array.from({ length: meetings }, (_, id) =>
    meeting.invoke({ messages: [] }, { configurable: { thread_id: `${id}` }, recursionLimit: turns + 1 }),
  ),
);
checkpointer.db.close();
const { user, system } = process.cpuUsage();
console.log(
  JSON.stringify({ turns: ended.reduce((sum, { messages }) => sum + messages.length, 0), cpu: (user + system) / 1000 }),
);
