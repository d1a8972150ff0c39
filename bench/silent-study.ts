// Counts the distinct questions of 100 silent summits, with a scripted model whose answers vary by question.
import { studyInMemory, variedModel } from "../src/lab/study/study.fixture.js";

const script = variedModel();
const { status, questions, store } = await studyInMemory("summit", { runs: 100, silent: true, spoken: 0, script });
await store.close();
console.log(
  `The study ${status}. Its runs asked ${questions.asked} distinct questions, and ${questions.cached} again.`,
);
console.log(
  `With the verdict's probes, the model was asked ${script.weighed.length}, and wrote ${script.said.length} speeches.`,
);
