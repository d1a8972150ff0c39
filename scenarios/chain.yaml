# dissensus solve --config chain
# Each order is drawn from the stock that the one before left, and the verifier shows only the next.
title: Three hundred orders, one after another
protocol: swarm
goal: Carry out the next order that the check shows. Change the crates in stock.json, and set "done" to the order's number.
verify: node orders.js 300
rounds: 900
files:
  stock.json: |
    { "done": 0, "north": 20, "south": 20, "east": 20 }
  orders.js: |
    const { createHash } = require("node:crypto");
    const { readFileSync } = require("node:fs");
    const { isDeepStrictEqual } = require("node:util");

    const DEPOTS = ["north", "south", "east"];
    const last = Number(process.argv[2]);

    function orderAfter(stock) {
      const [first, second, third] = createHash("sha256").update(JSON.stringify(stock)).digest();
      const stocked = DEPOTS.filter((depot) => stock[depot] > 0);
      const from = stocked[first % stocked.length];
      const to = DEPOTS.filter((depot) => depot !== from)[second % 2];
      return { from, to, crates: 1 + (third % Math.min(5, stock[from])) };
    }

    const history = [{ done: 0, north: 20, south: 20, east: 20 }];
    for (let done = 1; done <= last; done++) {
      const stock = history.at(-1);
      const { from, to, crates } = orderAfter(stock);
      history.push({ ...stock, done, [from]: stock[from] - crates, [to]: stock[to] + crates });
    }

    const stock = JSON.parse(readFileSync("stock.json", "utf8"));
    const done = history.findIndex((each) => isDeepStrictEqual(each, stock));
    if (done < last) console.log("not ok - every order is carried out");
    if (done < 0) console.log("stock.json does not hold what the orders so far would leave.");
    else if (done < last) {
      const { from, to, crates } = orderAfter(history[done]);
      console.log(`Next is order ${done + 1} for stock.json: take ${crates} from "${from}", and add ${crates} to "${to}".`);
    }
    const passed = Math.max(done, 0);
    console.log(`# pass ${passed}\n# fail ${last - passed}`);
    process.exitCode = done === last ? 0 : 1;
variants:
  short:
    title: Ten orders, one after another
    verify: node orders.js 10
    rounds: 30
