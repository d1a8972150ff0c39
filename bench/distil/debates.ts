import { deliberate } from "../../src/app/deliberate/deliberate.js";
import type { ModelOptions } from "../../src/app/options.js";
import { resumeById } from "../../src/app/play.js";
import { listRuns } from "../../src/app/records.js";
import { toPlayable } from "../../src/protocols/deliberation/index.js";
import { deliberationSchema } from "../../src/protocols/deliberation/scenario.js";

/** Has the teacher's team deliberate on each question that the home has no finished run of. Gives the runs' ids. */
export async function playDebates(questions: readonly string[], teacher: ModelOptions): Promise<string[]> {
  const stored = await listRuns();
  return Promise.all(
    questions.map(async (question) => {
      const { title } = toPlayable(deliberationSchema.parse({ question }), []);
      const found = stored.find((run) => run.title === title);
      if (found?.status === "finished") return found.id;
      const run = await (found ? resumeById(found.id, teacher) : deliberate(question, teacher));
      if (run.status !== "finished") throw new Error(`${title}: ${(run.failure ?? run.pause)?.reason}`);
      return run.id;
    }),
  );
}
