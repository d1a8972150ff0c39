import { z } from "zod";
import { defineFormat } from "../../core/format.js";

const schema = z.object({
  protocol: z.literal("toy"),
  question: z.string(),
  voters: z.array(z.object({ name: z.string(), chance: z.number().min(0).max(1) })),
});

export type Poll = z.infer<typeof schema>;

export const toyFormat = defineFormat({
  authored: schema,
  resolve(poll, complain) {
    if (poll.voters.length % 2 === 0) complain(["voters"], "The vote could be tied.", "Add a voter.");
    return poll;
  },
});
