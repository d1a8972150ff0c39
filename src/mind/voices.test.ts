import { describe, expect, it } from "vitest";
import { sample, seeded } from "../core/random.js";
import { measureVoices } from "./voices.js";
import { splitWords, withoutNames } from "./word-counts.js";

const said = (speaker: string, text: string, topic = "t") => ({ speaker, topic, words: splitWords(text) });

function debate(seed: number, vocabulary: (speaker: string, topic: string) => string, topicOf: (at: number) => string) {
  const random = seeded(seed);
  return Array.from({ length: 24 }, (_, at) => {
    const [speaker, topic] = [`s${at % 3}`, topicOf(at)];
    const stems = ["common", vocabulary(speaker, topic)];
    const words = Array.from({ length: 20 }, () => `${sample(random, stems)}${Math.floor(random() * 15)}`);
    return { speaker, topic, words };
  });
}

describe("measureVoices", () => {
  it("matches a case worked by hand", () => {
    // Every word is in two speeches, so the weights are equal: each speaker's pair and two cross pairs share one of two.
    const voices = measureVoices([said("A", "a x"), said("A", "a y"), said("B", "b x"), said("B", "b y")]);
    expect(voices?.same).toBeCloseTo(0.5);
    expect(voices?.cross).toBeCloseTo(0.25);
    expect(voices?.score).toBeCloseTo(1);
  });

  it("finds speakers who have words of their own", () => {
    const voices = measureVoices(
      debate(
        1,
        (speaker) => speaker,
        (at) => `t${at >> 3}`,
      ),
    );
    expect(voices?.score).toBeGreaterThan(0.5);
    expect(voices?.p).toBe(0.001);
  });

  it("is not fooled by one voice whose speakers keep to different topics", () => {
    const topicOf = (at: number) => `t${at < 18 ? at % 3 : (at + 1) % 3}`;
    const runs = Array.from({ length: 40 }, (_, seed) => debate(seed, (_, topic) => topic, topicOf));
    const alarms = (all: typeof runs) => all.filter((run) => (measureVoices(run, { shuffles: 99 })?.p ?? 1) <= 0.05);
    expect(alarms(runs).length).toBeLessThanOrEqual(5);
    expect(alarms(runs.map((run) => run.map((each) => ({ ...each, topic: "" })))).length).toBeGreaterThan(30);
  });

  it("gives identical speeches a score of 0 and a p of 1", () => {
    const voices = measureVoices([..."ABABAB"].map((speaker) => said(speaker, "I quite agree")));
    expect(voices?.score).toBeCloseTo(0);
    expect(voices?.p).toBe(1);
  });

  it("cannot tell without pairs of both kinds", () => {
    expect(measureVoices([said("A", "x"), said("B", "y")])).toBeNull();
    expect(measureVoices([said("A", "x"), said("A", "y"), said("B", "")])).toBeNull();
  });
});

it("removes names, their parts and their possessives, with or without spaces", () => {
  const read = withoutNames(["Ana Silva", "王晓明"]);
  expect(read("Ana, SILVA’s analysis is wrong")).toEqual(["analysis", "is", "wrong"]);
  expect(read("我同意王晓明的看法").join("")).toBe("我同意的看法");
});
