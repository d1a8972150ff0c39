import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { findPeerUser, isOtherUser } from "./peer.js";

async function connection() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const client = connect((server.address() as AddressInfo).port, "127.0.0.1");
  onTestFinished(() => {
    client.destroy();
    server.close();
  });
  return (await once(server, "connection"))[0];
}

test.runIf(process.platform === "linux")("the user behind a loopback connection is known", async () => {
  const socket = await connection();
  expect([await findPeerUser(socket), await isOtherUser(socket)]).toEqual([process.geteuid?.(), false]);
});
