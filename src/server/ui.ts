import { fileURLToPath } from "node:url";
import { serveStatic } from "@hono/node-server/serve-static";
import type { Hono } from "hono";

/** The pages have a path of their own, since the API has /runs. */
export const UI = "/app";

const BUILT = fileURLToPath(new URL("../../dist/web", import.meta.url));

/** The same page answers for every view. It holds no data, so it needs no token. */
export function addUi(app: Hono): void {
  app.get("/", (context) => context.redirect(UI));
  app.get(
    `${UI}/assets/*`,
    async (context, next) => {
      await next();
      // Each file has a hash of its contents in its name.
      if (context.res.ok) context.header("Cache-Control", "max-age=31536000, immutable");
    },
    serveStatic({ root: BUILT, rewriteRequestPath: (path) => path.slice(UI.length) }),
    (context) => context.notFound(),
  );
  app.get(`${UI}/*`, serveStatic({ root: BUILT, path: "index.html" }));
}
