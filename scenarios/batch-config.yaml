# dissensus solve --config batch-config
title: Bring every service into line with the policy
protocol: swarm
goal: In the settings of every service, "tls" must be "1.3", "debug" must be false, and "logDays" must be at least 90.
verify: node comply.js
constraints:
  - Change only what breaks the policy.
  - Do not change services/printer.json. It is exempt.
rounds: 20
files:
  services/billing.json: |
    {
      "owner": "finance",
      "port": 8101,
      "tls": "1.2",
      "debug": false,
      "logDays": 365
    }
  services/search.json: |
    {
      "owner": "web",
      "port": 8102,
      "tls": "1.3",
      "debug": true,
      "logDays": 90
    }
  services/mail.json: |
    {
      "owner": "office",
      "port": 8103,
      "tls": "1.2",
      "debug": false,
      "logDays": 30
    }
  services/login.json: |
    {
      "owner": "web",
      "port": 8104,
      "tls": "1.1",
      "debug": true,
      "logDays": 14
    }
  services/reports.json: |
    {
      "owner": "finance",
      "port": 8105,
      "tls": "1.3",
      "debug": false,
      "logDays": 7
    }
  services/archive.json: |
    {
      "owner": "office",
      "port": 8106,
      "tls": "1.3",
      "debug": false,
      "logDays": 730
    }
  services/printer.json: |
    {
      "owner": "office",
      "port": 9100,
      "tls": "1.0",
      "debug": false,
      "logDays": 7
    }
  comply.js: |
    const { readFileSync } = require("node:fs");
    const { isDeepStrictEqual } = require("node:util");

    const POLICY = {
      tls: ['be "1.3"', (value) => value === "1.3"],
      debug: ["be false", (value) => value === false],
      logDays: ["be at least 90", (value) => Number.isInteger(value) && value >= 90],
    };

    // What must stay as it is: whatever the policy does not cover, or already allows.
    const KEPT = {
      billing: { owner: "finance", port: 8101, logDays: 365 },
      search: { owner: "web", port: 8102, logDays: 90 },
      mail: { owner: "office", port: 8103 },
      login: { owner: "web", port: 8104 },
      reports: { owner: "finance", port: 8105 },
      archive: { owner: "office", port: 8106, logDays: 730 },
      printer: { owner: "office", port: 9100, tls: "1.0", debug: false, logDays: 7 },
    };
    const EXEMPT = ["printer"];

    function report(passed, name) {
      console.log(`${passed ? "ok" : "not ok"} - ${name}`);
      if (!passed) process.exitCode = 1;
    }

    for (const [service, kept] of Object.entries(KEPT)) {
      const path = `services/${service}.json`;
      let settings;
      try {
        settings = { ...JSON.parse(readFileSync(path, "utf8")) };
      } catch {
        report(false, `${path} must be valid JSON`);
        continue;
      }
      for (const [key, [rule, allows]] of EXEMPT.includes(service) ? [] : Object.entries(POLICY)) {
        report(allows(settings[key]), `${path}: "${key}" must ${rule}`);
      }
      const rest = Object.entries(settings).filter(([key]) => key in kept || !(key in POLICY));
      report(isDeepStrictEqual(Object.fromEntries(rest), kept), `${path}: nothing else may change`);
    }
variants:
  team:
    swarm:
      roles: [{ name: planner }, { name: executor, concurrency: 3 }, { name: reviewer }]
