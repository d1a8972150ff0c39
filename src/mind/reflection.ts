import type { Memory, Stream, Summary } from "./memory.js";

/** The summed importance, on one topic, that sets off a reflection. What matters little to an actor seldom gets one. */
const THRESHOLD = 3;

const REFLECTIONS = 4;

/**
 * The stream's summaries, with a new reflection on each topic where enough has been appraised since the last (Park et
 * al., arXiv 2304.03442). Code writes it, so it costs no call and claims nothing that its cited events do not show.
 */
export function reflected({ memories, summaries }: Stream): Summary[] {
  const appraised = memories.filter(({ meaning, confidential }) => meaning && !confidential);
  const fresh = [...new Set(appraised.map(({ topic }) => topic))].flatMap((topic) => {
    const evidence = appraised.filter((memory) => memory.topic === topic);
    const last = Math.max(-1, ...(summaries.find(({ on }) => on === topic)?.cites ?? []));
    const weight = evidence.reduce((sum, { seq, importance }) => sum + (seq > last ? importance : 0), 0);
    return topic !== null && weight >= THRESHOLD ? [writeReflection(topic, evidence)] : [];
  });
  const standing = summaries.filter(({ on }) => on !== undefined && !fresh.some((each) => each.on === on));
  return [...summaries.filter(({ on }) => on === undefined), ...[...standing, ...fresh].slice(-REFLECTIONS)];
}

function writeReflection(topic: string, evidence: readonly Memory[]): Summary {
  const isConvincing = ({ meaning }: Memory): boolean => meaning === "convincing";
  const tallies = [...new Set(evidence.map(({ speaker }) => speaker))].map((speaker) => {
    const points = evidence.filter((memory) => memory.speaker === speaker);
    return `${speaker ?? "the news"}, ${points.filter(isConvincing).length} of ${points.length}`;
  });
  const [weightiest] = evidence.filter(isConvincing).sort((a, b) => b.importance - a.importance);
  const text = weightiest
    ? `Points on ${topic} that convinced you: ${tallies.join("; ")}. The weightiest: ${weightiest.gist}`
    : `You have weighed ${evidence.length} points on ${topic}, and none gave you a reason to move.`;
  return { on: topic, text, cites: evidence.map(({ seq }) => seq) };
}
