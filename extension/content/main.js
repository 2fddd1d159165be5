// The content script: gives the page's interface its host, and takes the background script's commands.

/** @import {Host, Store} from "../api/types.js" */
import { api, ask, store } from "../api/extension.js";
import { cleanUrl } from "../page/address.js";
import { prune } from "../page/prune.js";
import { Lens } from "./start.js";

const keep = !chrome.extension.inIncognitoContext;
const unsaved = new Map();

/** @type {Store} */
const privateStore = {
  get: async (key) => unsaved.get(key) ?? store.get(key),
  set: async (key, value) => void unsaved.set(key, value),
};

/** @type {Host} */
const host = {
  api,
  keep,
  store: keep ? store : privateStore,
  openComparison: (shortlist) => ask({ type: "open-comparison", shortlist }),
  openOptions: (site) => ask({ type: "open-options", site }),
};

/** @type {Lens | undefined} */
let current;
const lens = () => (current && !current.isStopped ? current : (current = new Lens(host)));

export const commands = {
  toggle: () => lens().toggle(),
  rateAutomatically: () => lens().rateAutomatically(),
  /** The context menu's copy of the selection has lost its line breaks, but is the only one from inside a frame. */
  rateSelection: (/** @type {string} */ text) => void lens().rateSelection(String(getSelection() ?? "") || text),
  announce: (/** @type {import("./start.js").Announcement} */ announcement) => lens().announce(announcement),
  copyPage: () => ({ url: cleanUrl(location.href), html: prune(document.documentElement, location.href).html }),
};
