import { expect, test } from "vitest";
import type { Logged } from "../../core/event.js";
import type { Store } from "../../core/store.js";
import { batchStarts, createFork } from "../../engine/fork.js";
import { play } from "../../engine/play.js";
import { harbour, playHarbour } from "../../protocols/conference/conference.fixture.js";
import { duel, playGame } from "../../protocols/wargame/wargame.fixture.js";
import { getRunDescriptor } from "../jobs.js";
import type { Service } from "./service.js";
import { announce } from "./steer.js";

const NEWS = { inject: "The bridge is cancelled." };

/** A copy of a run that has paused just before the batch with its last event of this type. */
async function pauseBefore(
  { store, run, log }: { store: Store; run: { id: string; protocol: string }; log: Logged[] },
  type: string,
) {
  const { protocol } = await getRunDescriptor(run.protocol);
  const wanted = log.findLast((event) => event.type === type).seq;
  const seq = batchStarts(protocol, log).findLast((start) => start <= wanted);
  const parent = { id: run.id, seq, turn: "1", changes: [] };
  const id = await createFork(store, { parent, log: log.slice(0, seq), events: [], title: "Paused" });
  const finish = () => play({ store, id, protocol, models: () => Promise.reject() }).then(() => store.log(id));
  return { id, store, finish, send: (news = NEWS) => announce({ store, offer: {} } as Service, id, news) };
}

test("news that names no topic is taken during bargaining, and every actor weighs it on every topic", async () => {
  const scenario = harbour();
  const { send, finish } = await pauseBefore(await playHarbour(scenario), "polled");
  await send();
  const log = await finish();
  const [news, ...again] = log.filter(({ step }) => step === "@inbox");
  expect(again).toEqual([]);
  const weighed = log.flatMap(({ actor, appraisals = [] }) =>
    appraisals.flatMap(({ heard, topic }) => (heard === news.seq ? `${actor} ${topic}` : [])),
  );
  expect(weighed.toSorted()).toEqual(
    scenario.actors.flatMap(({ name }) => scenario.topics.map(({ id }) => `${name} ${id}`)).toSorted(),
  );
});

test.each([
  ["conference", () => playHarbour(harbour()), "voted", "counted"],
  ["wargame", () => playGame(duel(), { escalation: "flag" }), "balloted", "proposed"],
])("a %s takes news until its last votes are being cast, and none after", async (_, playRun, vote, count) => {
  const played = await playRun();
  const voting = await pauseBefore(played, vote);
  await voting.send();
  expect(await voting.store.inbox(voting.id)).toHaveLength(1);

  const lease = await voting.store.lease(voting.id);
  await expect(voting.send()).rejects.toMatchObject({ code: "run.too-late" });
  await lease.end({ status: "finished", outcome: null });

  const counting = await pauseBefore(played, count);
  await expect(counting.send()).rejects.toMatchObject({ code: "run.too-late" });
  expect(await counting.store.inbox(counting.id)).toEqual([]);
});
