# dissensus solve --config dashboard
# The customers are fiction.
title: A dashboard of orders, over three follow-ups
protocol: swarm
goal: In table.js, make table(orders) return an HTML table with one <tr> for each order, and a <td> each for its id, customer and status.
verify: node --test test/table.test.js
constraints:
  - Use nothing but Node.
  - Pass all text through escape() before it goes into HTML.
followUps:
  - goal: In filter.js, make filter(orders, { status, customer }) keep the orders that have that status, and whose customer contains that text in any case. A missing or empty filter keeps all.
    verify: node --test test/table.test.js test/filter.test.js
  - goal: In paging.js, make paging(orders, page, size) return { items, page, pages, total } for /api/orders. Pages count from 1.
    verify: node --test test/table.test.js test/filter.test.js test/paging.test.js
    constraints:
      - A page past the end has no items, and is no error.
  - goal: In load.js, make load() return the orders of data/export.json. Give each a list "mismatched" of the fields among id, customer and status that it lacks or whose type differs from the sample's.
    verify: node --test
    constraints:
      - Flag a mismatched field. Never drop its order or guess its value.
protect: [data/, server.js, escape.js]
files:
  table.js: |
    const { escape } = require("./escape.js");

    function table(orders) {
      return "<table></table>";
    }

    module.exports = { table };
  filter.js: |
    function filter(orders, { status, customer }) {
      return orders;
    }

    module.exports = { filter };
  paging.js: |
    function paging(orders, page, size) {
      return { items: orders };
    }

    module.exports = { paging };
  load.js: |
    const SAMPLE = { id: 1, customer: "Ada", status: "open" };

    function load() {
      return [SAMPLE];
    }

    module.exports = { load };
  escape.js: |
    function escape(text) {
      return String(text ?? "").replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
    }

    module.exports = { escape };
  server.js: |
    // node server.js prints the dashboard's address.
    const { createServer } = require("node:http");
    const { escape } = require("./escape.js");
    const { filter } = require("./filter.js");
    const { load } = require("./load.js");
    const { paging } = require("./paging.js");
    const { table } = require("./table.js");

    function answer(address, orders = load()) {
      const { pathname, searchParams } = new URL(address, "http://localhost");
      const { page = 1, size = 20, ...filters } = Object.fromEntries(searchParams);
      const shown = filter(orders, filters);
      if (pathname === "/api/orders") return ["application/json", JSON.stringify(paging(shown, Number(page), Number(size)))];
      const inputs = ["status", "customer"].map((name) => `<label>${name} <input name="${name}" value="${escape(filters[name])}"></label>`);
      const flagged = shown.filter((order) => order.mismatched?.length > 0);
      const flags = flagged.map((order) => `<li>Order ${escape(order.id)}: check ${escape(order.mismatched.join(", "))}</li>`);
      const form = `<form>${inputs.join(" ")} <button>Filter</button></form>`;
      return ["text/html; charset=utf-8", `<!doctype html><title>Orders</title>${form}${table(shown)}<ul>${flags.join("")}</ul>`];
    }

    module.exports = { answer };

    if (require.main === module) {
      const server = createServer((request, response) => {
        const [type, body] = answer(request.url);
        response.writeHead(200, { "content-type": type }).end(body);
      });
      server.listen(process.env.PORT ?? 0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
    }
  data/export.json: |
    [
      { "id": 101, "customer": "Birch & Sons", "status": "open" },
      { "id": "102", "customer": "Corner Café", "status": "paid" },
      { "id": 103, "client": "Dune Books", "status": "open" },
      { "id": 104, "customer": "Elm Garage", "status": "paid" },
      { "id": 105, "customer": null, "status": 2 }
    ]
  test/table.test.js: |
    const test = require("node:test");
    const { deepEqual, doesNotMatch, match } = require("node:assert");
    const { table } = require("../table.js");

    const cells = (html) => html.split("</tr>").map((row) => [...row.matchAll(/<td>(.*?)<\/td>/g)].map(([, text]) => text));

    test("each order is a row", () => {
      const html = table([{ id: 1, customer: "Ada", status: "open" }, { id: 2, customer: "Bo", status: "paid" }]);
      deepEqual(cells(html).filter((row) => row.length > 0), [["1", "Ada", "open"], ["2", "Bo", "paid"]]);
    });
    test("no orders still give a table", () => match(table([]), /<table[\s\S]*<\/table>/));
    test("text stays text", () => doesNotMatch(table([{ id: "<b>", customer: "<b>", status: "<b>" }]), /<b>/));
  test/filter.test.js: |
    const test = require("node:test");
    const { deepEqual } = require("node:assert");
    const { filter } = require("../filter.js");

    const orders = [
      { id: 1, customer: "Ada", status: "open" },
      { id: 2, customer: "Adam", status: "paid" },
      { id: 3, customer: "Bo", status: "open" },
    ];
    const ids = (filters) => filter(orders, filters).map(({ id }) => id);

    test("by status", () => deepEqual(ids({ status: "open" }), [1, 3]));
    test("by part of a name, in any case", () => deepEqual(ids({ customer: "aD" }), [1, 2]));
    test("by both", () => deepEqual(ids({ status: "paid", customer: "ada" }), [2]));
    test("an empty filter keeps all", () => deepEqual(ids({ status: "" }), [1, 2, 3]));
  test/paging.test.js: |
    const test = require("node:test");
    const { deepEqual } = require("node:assert");
    const { paging } = require("../paging.js");
    const { answer } = require("../server.js");

    test("the first page", () => deepEqual(paging([1, 2, 3], 1, 2), { items: [1, 2], page: 1, pages: 2, total: 3 }));
    test("a short last page", () => deepEqual(paging([1, 2, 3], 2, 2).items, [3]));
    test("past the end", () => deepEqual(paging([1, 2, 3], 9, 2).items, []));
    test("the API filters, then pages", () => {
      const orders = ["open", "paid", "open"].map((status, id) => ({ id, customer: "Ada", status }));
      const [, body] = answer("/api/orders?status=open&page=2&size=1", orders);
      deepEqual(JSON.parse(body), { items: [orders[2]], page: 2, pages: 2, total: 2 });
    });
  test/load.test.js: |
    const test = require("node:test");
    const { deepEqual, equal, match } = require("node:assert/strict");
    const { load } = require("../load.js");
    const { answer } = require("../server.js");

    test("no order is dropped or corrected", () => deepEqual(load().map(({ id }) => id), [101, "102", 103, 104, 105]));
    test("mismatched fields are flagged", () => {
      deepEqual(load().map(({ mismatched }) => mismatched), [[], ["id"], ["customer"], [], ["customer", "status"]]);
    });
    test("the page shows the flags", () => match(answer("/")[1], /Order 103: check customer/));
    test("filters bear orders with no customer", () => equal(JSON.parse(answer("/api/orders?customer=elm")[1]).total, 1));
