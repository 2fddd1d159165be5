// "Add to shortlist" on a link: its page is opened behind the reader's, read, and closed again.

/** @import {Announcement} from "../content/start.js" */
import { Api, ApiError } from "../api/client.js";
import { store } from "../api/extension.js";
import { shortlistEntity } from "../api/shortlist.js";
import { patternFor } from "../options/sites.js";
import { pause } from "../ui/pause.js";
import { counted, messageOf } from "../ui/words.js";
import { transport } from "./server.js";
import { command } from "./tabs.js";

const LOOKS = 12;
const LOOK_EVERY_MS = 1000;
const BY_HAND = "Open the link, click the FacetLens button and add it from there.";
const api = new Api(transport);

/** @type {(words: string) => Announcement} */
const refusal = (words) => ({ symbol: "warning", title: "Not added to your shortlist", words });

/**
 * Call it straight from the click, which is what allows the question about permission.
 * @param {string} link
 * @param {number} tabId
 * @param {boolean} isPrivate
 */
export async function shortlistLink(link, tabId, isPrivate) {
  // The reader may have left the page by the time there is news.
  const announce = (/** @type {Announcement} */ news) => command(tabId, "announce", news).catch(() => {});
  if (isPrivate) return announce(refusal("Nothing from a private window is kept."));

  const { hostname } = new URL(link);
  const permission = { origins: [patternFor(link)] };
  if (!(await chrome.permissions.request(permission).catch(() => chrome.permissions.contains(permission)))) {
    return announce(refusal(`FacetLens was not allowed to read ${hostname}. ${BY_HAND}`));
  }
  await announce({ symbol: "info", title: "Adding to your shortlist…", words: `Reading the reviews on ${hostname}.` });
  const { id } = await chrome.tabs.create({ url: link, active: false });
  if (id === undefined) return;
  try {
    await announce(await shortlistTab(id));
  } catch (error) {
    await announce(refusal(error instanceof ApiError ? messageOf(error) : `Its page could not be read. ${BY_HAND}`));
  } finally {
    await chrome.tabs.remove(id).catch(() => {});
  }
}

/** @type {(tabId: number) => Promise<Announcement>} */
async function shortlistTab(tabId) {
  const entity = await entityIn(tabId);
  if (!entity) return refusal(`No reviews showed on that page. ${BY_HAND}`);
  // Links added in quick succession must land on one new shortlist.
  const { id, name } = await navigator.locks.request("facetlens-shortlist", () =>
    shortlistEntity({ api, store }, entity),
  );
  const words = `${entity.name}, with ${counted(entity.review_count, "review")}.`;
  return { symbol: "check", title: `Added to ${name}`, words, shortlist: id };
}

/**
 * Many sites load their reviews late, so the page is looked at until it has some.
 * @param {number} tabId
 */
async function entityIn(tabId) {
  let sent = "";
  for (let look = 0; look < LOOKS; look++) {
    await pause(LOOK_EVERY_MS);
    const { url, status } = await chrome.tabs.get(tabId);
    if (status !== "complete" && !url?.startsWith("http")) continue;
    const page = await command(tabId, "copyPage");
    if (page.html === sent) continue;
    sent = page.html;
    const { entity } = await api.analyse(page);
    if (entity) return entity;
  }
  return null;
}
