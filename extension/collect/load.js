// Two ways to get another page of the open site, with the reader's cookies.

import { h } from "../ui/dom.js";
import { pause } from "../ui/pause.js";

const PATIENCE_MS = 20_000;
const STILL_MS = 1500;
const SETTLE_MS = 8000;

/**
 * The page as the site serves it, with no script run. Null where none comes, or the site redirects to another.
 * @param {string} url
 * @param {AbortSignal} signal
 * @returns {Promise<{response: Response, page: Document} | null>}
 */
export async function fetchPage(url, signal) {
  try {
    const response = await fetch(url, {
      mode: "same-origin",
      headers: { Accept: "text/html" },
      signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
    });
    // A listing's pages share an encoding, and response.text() knows only UTF-8.
    const html = new TextDecoder(document.characterSet).decode(await response.arrayBuffer());
    return { response, page: new DOMParser().parseFromString(html, "text/html") };
  } catch {
    signal.throwIfAborted();
    return null;
  }
}

/**
 * Runs the page in an unseen frame, and hands it to `use` once it stops changing. Null where the site forbids frames.
 * @template Result
 * @param {string} url
 * @param {(page: Document) => Promise<Result>} use
 * @param {AbortSignal} signal
 * @returns {Promise<Result | null>}
 */
export async function renderPage(url, use, signal) {
  // The sandbox keeps the page from opening windows or steering the reader's tab. The frame fills
  // the window, as lazy content loads only when it is in view.
  const frame = h("iframe", {
    src: url,
    sandbox: "allow-scripts allow-same-origin",
    inert: true,
    style: "position: fixed; inset: 0; width: 100vw; height: 100vh; opacity: 0; pointer-events: none",
  });
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
  document.documentElement.append(frame);
  try {
    await Promise.race([loaded, pause(PATIENCE_MS, signal)]);
    const page = frame.contentDocument;
    if (!page) return null;
    await settle(page, signal);
    return await use(page);
  } finally {
    frame.remove();
  }
}

/** @type {(page: Document, signal: AbortSignal) => Promise<void>} */
async function settle(page, signal) {
  const deadline = performance.now() + SETTLE_MS;
  let before;
  do {
    before = page.documentElement.textContent;
    await pause(STILL_MS, signal);
  } while (page.documentElement.textContent !== before && performance.now() < deadline);
}
