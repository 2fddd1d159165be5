// The API and the store as the extension's pages and content scripts reach them.

/** @import {Store} from "./types.js" */
import { Api, CUT_OFF } from "./client.js";

/**
 * @typedef {{type: "call", call: import("./types.js").Call}
 *   | {type: "open-comparison", shortlist?: string}
 *   | {type: "open-options", site?: string}} Request What the background script answers.
 */

/** @type {(request: Request) => Promise<any>} */
export const ask = async (request) => chrome.runtime.sendMessage(request);

/** @type {Store} */
export const store = {
  get: async (key) => (await chrome.storage.local.get(key))[key],
  set: (key, value) => chrome.storage.local.set({ [key]: value }),
};

/** Only the background script talks to the server. */
export const api = new Api((call) =>
  ask({ type: "call", call })
    // The browser may stop the background script at any moment; the next message starts it again.
    .catch(() => ask({ type: "call", call }))
    .catch(() => ({
      status: CUT_OFF,
      body: { detail: "FacetLens was updated or restarted. Click its toolbar button again to carry on." },
    })),
);
