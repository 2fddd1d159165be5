/** @import {Call, Reply, Store, Transport} from "./types.js" */

// Past the longest poll, and short of the 30 s after which Chrome stops a service worker that waits for a fetch.
const TIMEOUT_MS = 28_000;

/**
 * Calls a server with fetch, asking it for a key when none of those stored for it is accepted.
 * @param {string} server Its address, without a closing slash.
 * @param {Store} store
 * @returns {Transport}
 */
export function httpTransport(server, store) {
  /** @type {(call: Call, key?: string) => Promise<Reply>} */
  async function send({ method, path, body }, key) {
    const headers = new Headers(key ? { Authorization: `Bearer ${key}` } : {});
    if (body !== undefined) headers.set("Content-Type", "application/json");
    const response = await fetch(`${server}/api/v1${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
      credentials: "omit",
      cache: "no-store",
      redirect: "error",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const isJson = response.status !== 204 && response.headers.get("Content-Type")?.includes("json");
    return { status: response.status, body: isJson ? await response.json() : null };
  }

  /**
   * Old keys are kept and tried first: each opens a library, and a server started
   * once on another data folder must not cost the reader theirs.
   * @returns {Promise<string | undefined>}
   */
  async function findKey() {
    for (const key of await storedKeys(store, server)) {
      if ((await send({ method: "GET", path: "/shortlists" }, key)).status !== 401) return key;
    }
    return (await send({ method: "POST", path: "/keys", body: {} })).body?.key;
  }

  // Calls that start together must end up with one key between them.
  const renewKey = () =>
    navigator.locks.request("facetlens-key", async () => {
      const key = await findKey();
      if (key) await storeKey(store, server, key);
      return key;
    });

  return async (call) => {
    try {
      if (call.path === "/health") return await send(call);
      const [stored] = await storedKeys(store, server);
      const reply = stored ? await send(call, stored) : undefined;
      if (reply && reply.status !== 401) return reply;
      const key = await renewKey();
      if (key) return await send(call, key);
      return { status: 401, body: { detail: `${server} needs a key from the person who runs it.` } };
    } catch {
      return { status: 0, body: { detail: `Nothing answers at ${server}.` } };
    }
  };
}

/**
 * Keys are stored by server, so that none is ever sent to another. The one in use comes first.
 * @type {(store: Store, server: string) => Promise<string[]>}
 */
export const storedKeys = async (store, server) => (await store.get(`keys:${server}`)) ?? [];

/** @type {(store: Store, server: string, key: string) => Promise<void>} */
export const storeKey = async (store, server, key) =>
  store.set(`keys:${server}`, [...new Set([key, ...(await storedKeys(store, server))])]);
