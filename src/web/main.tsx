import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/source-serif-4/opsz.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/start.css";
import "./styles/prepare.css";
import "./styles/editor.css";
import "./styles/library.css";
import "./styles/run.css";
import "./styles/seat.css";
import "./styles/inquiry.css";
import "./styles/views.css";
import "./styles/negotiation.css";
import "./styles/touch.css";
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { awaitServer } from "./api/request.js";
import { App } from "./app.js";

// The server is usually on this machine, so being offline is no reason to wait.
const client = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: "always", refetchOnWindowFocus: false, refetchInterval: awaitServer },
    mutations: { networkMode: "always" },
  },
});

createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={client}>
    <App />
  </QueryClientProvider>,
);
