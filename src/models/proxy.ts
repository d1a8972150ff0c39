import { BlockList, isIP } from "node:net";
import { Agent, type Dispatcher, Pool, ProxyAgent } from "undici";
import { DissensusError } from "../core/errors.js";

/** A proxy's own loopback is another machine's, so a model served on this one is always reached directly. */
const ALWAYS_DIRECT = ["localhost", "127.0.0.0/8", "::1", "0.0.0.0"];

function readVariable(name: string): string {
  return (process.env[name.toLowerCase()] || process.env[name] || "").trim();
}

/** An entry of `NO_PROXY` is `*`, a range of addresses, or a host with its subdomains, on any port or the one given. */
function covers(entry: string, url: URL): boolean {
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const [, network = "", bits] = /^(.+)\/(\d+)$/.exec(entry) ?? [];
  const version = isIP(network);
  if (version) {
    const [range, family] = [new BlockList(), version === 4 ? "ipv4" : "ipv6"] as const;
    range.addSubnet(network, Math.min(Number(bits), version === 4 ? 32 : 128), family);
    return isIP(host) === version && range.check(host, family);
  }
  const [, named = entry, port] = isIP(entry) ? [] : (/^(.+):(\d+)$/.exec(entry) ?? []);
  const domain = named.replace(/^\*?\.|^\[|\]$/g, "");
  const onPort = port === undefined || port === (url.port || (url.protocol === "https:" ? "443" : "80"));
  return entry === "*" || (onPort && (host === domain || host.endsWith(`.${domain}`)));
}

/** The proxy that the environment sets for an address. Its `uri` may hold a password, so only `variable` may be shown. */
export function findProxy(address: string | URL): { readonly variable: string; readonly uri: string } | undefined {
  const url = new URL(address);
  const variable = url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const given = readVariable(variable);
  const exempt =
    readVariable("NO_PROXY")
      .toLowerCase()
      .match(/[^\s,]+/g) ?? [];
  if (given === "" || [...ALWAYS_DIRECT, ...exempt].some((entry) => covers(entry, url))) return undefined;
  const uri = given.includes("://") ? given : `http://${given}`;
  if (/^https?:/i.test(uri) && URL.canParse(uri)) return { variable, uri };
  const remedy = `Give one such as http://proxy.example.com:3128, or add ${url.hostname} to NO_PROXY.`;
  throw new DissensusError("input.proxy", `${variable} is not the address of an HTTP proxy.`, remedy);
}

/** Words to put after the cause of a failed connection. */
export function describeRoute(address: string): string {
  const proxy = findProxy(address);
  return proxy ? `, through the proxy in ${proxy.variable}` : "";
}

/** Chooses the route for each origin, so that a redirect to another host gets that host's. */
export function openDispatcher(): Dispatcher {
  return new Agent({
    factory(origin) {
      const proxy = findProxy(origin);
      // Many proxies tunnel only to port 443, so plain HTTP is forwarded instead.
      return proxy ? new ProxyAgent({ uri: proxy.uri, proxyTunnel: false }) : new Pool(origin);
    },
  });
}
