import { defineConfig } from "vite";

export default defineConfig({
  root: "src/web",
  base: "/app/",
  logLevel: "warn",
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    // The page's policy allows no font from a data address.
    assetsInlineLimit: 0,
    license: { fileName: "licenses.md" },
    // Libraries say "use client", which means nothing where there is no server rendering.
    rolldownOptions: { checks: { moduleLevelDirective: false, pluginTimings: false } },
  },
});
