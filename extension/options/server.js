// Which server the extension talks to.

import { store } from "../api/extension.js";

export const DEFAULT_SERVER = "http://127.0.0.1:8737";

/** @type {() => Promise<string>} */
export const serverAddress = async () => (await store.get("server")) ?? DEFAULT_SERVER;

/** @type {(url: URL) => boolean} */
const isLoopback = ({ hostname }) => ["127.0.0.1", "localhost", "[::1]"].includes(hostname);

/**
 * A typed address in its stored form. Throws a message for the reader where it will not do.
 * @param {string} typed
 */
export function parseServer(typed) {
  const text = typed.trim() || DEFAULT_SERVER;
  const hasScheme = text.includes("://");
  const url = URL.parse(hasScheme ? text : `https://${text}`);
  if (!url || !/^https?:\/\/[\w.:[\]-]+$/.test(url.origin) || url.username || url.search) {
    throw new Error(
      `That is not a server’s address. It looks like ${DEFAULT_SERVER} or https://facetlens.example.org.`,
    );
  }
  if (!hasScheme && isLoopback(url)) url.protocol = "http:";
  if (url.protocol === "http:" && !isLoopback(url)) {
    throw new Error(
      "Plain http is only for a server on this computer, since others could read the pages on their way. Use https.",
    );
  }
  return url.origin + url.pathname.replace(/(\/api\/v1)?\/*$/, "");
}
