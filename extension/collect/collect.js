// "Read more reviews": follows a listing's next-page links as the reader would, in their own browser.

/** @import {Analysis} from "../api/types.js" */
import { cleanUrl } from "../page/address.js";
import { prune } from "../page/prune.js";
import { pause } from "../ui/pause.js";
import { counted } from "../ui/words.js";
import { fetchPage, renderPage } from "./load.js";
import { wallIn } from "./walls.js";

const PACE_MS = 1000;

const ENDINGS = {
  limit: "There are more pages to read.",
  end: "That was the last page.",
  cancelled: "You stopped it there.",
  login: "The site wants you to sign in before it shows more. Sign in, then try again.",
  captcha: "The site is asking for a CAPTCHA. Open the next page yourself and answer it, then try again.",
  repeat: "The site repeated a page, so there is nothing more to read.",
  elsewhere: "The next page is on another site, so it was not opened.",
  another: "The next page is about something else.",
  empty: "The next page showed no reviews. Open it yourself, and any that it has will be added.",
  refused: "The site would not give the next page. Wait a little, or open it yourself.",
};

/** @typedef {keyof typeof ENDINGS} Ending */
/** @typedef {{pages: number, reviews: number, last: Analysis}} Progress `reviews` counts those not seen on the way. */

/**
 * @typedef {object} Errand
 * @property {import("../api/client.js").Api} api
 * @property {Analysis} from The page whose `next_url` comes first.
 * @property {number} pages The most pages to read.
 * @property {AbortSignal} signal Cancels; what was read until then is kept.
 * @property {(progress: Progress) => void} [onProgress]
 * @property {string[]} [dimensions]
 */

/**
 * Rejects only where the FacetLens server fails. Whatever the site does ends in a message for the reader.
 * @param {Errand} errand
 * @returns {Promise<Progress & {message: string}>}
 */
export async function collect(errand) {
  const progress = { pages: 0, reviews: 0, last: errand.from };
  const ending = await follow(errand, progress).catch((error) => {
    if (!errand.signal.aborted) throw error;
    return /** @type {Ending} */ ("cancelled");
  });
  const read = `Read ${counted(progress.reviews, "more review")} on ${counted(progress.pages, "page")}. `;
  return { ...progress, message: (progress.pages ? read : "") + ENDINGS[ending] };
}

/**
 * @param {Errand} errand
 * @param {Progress} progress Updated after each page.
 * @returns {Promise<Ending>}
 */
async function follow(errand, progress) {
  const visited = new Set([cleanUrl(location.href)]);
  const seen = new Set(errand.from.reviews.map((review) => review.id));
  let due = 0;
  const takeTurn = async () => {
    await pause(due - performance.now(), errand.signal);
    due = performance.now() + PACE_MS;
  };

  while (progress.last.next_url) {
    if (progress.pages >= errand.pages) return "limit";
    const url = URL.parse(progress.last.next_url, location.href);
    if (url?.origin !== location.origin) return "elsewhere";
    if (visited.has(cleanUrl(url.href))) return "repeat";
    visited.add(cleanUrl(url.href));

    const next = await read(url.href, errand, takeTurn);
    if (typeof next === "string") return next;
    if (next.entity?.id !== errand.from.entity?.id) return "another";
    const known = seen.size;
    for (const review of next.reviews) seen.add(review.id);
    if (seen.size === known) return "repeat";

    progress.pages += 1;
    progress.reviews += seen.size - known;
    progress.last = next;
    errand.onProgress?.({ ...progress });
  }
  return "end";
}

/**
 * One page's reviews, or why it has none.
 * @param {string} address
 * @param {Errand} errand
 * @param {() => Promise<void>} takeTurn Waits until the site may be asked again.
 * @returns {Promise<Analysis | Ending>}
 */
async function read(address, { api, signal, dimensions }, takeTurn) {
  await takeTurn();
  const fetched = await fetchPage(address, signal);
  if (!fetched) return "refused";
  const { response, page } = fetched;
  const wall = wallIn(response, page);
  if (wall?.certain) return wall.kind;
  if (!response.ok) return "refused";

  const url = cleanUrl(response.url);
  /** @type {(page: Document) => Promise<Analysis>} */
  const analyse = (page) => api.analyse({ url, html: prune(page.documentElement, url).html, dimensions }, { signal });
  const served = await analyse(page);
  if (served.reviews.length) return served;
  if (wall) return wall.kind;

  // Some sites draw their reviews by script, after the page has arrived.
  await takeTurn();
  const rendered = await renderPage(response.url, analyse, signal);
  return rendered?.reviews.length ? rendered : "empty";
}
