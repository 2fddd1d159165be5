// The browser stops this script when it is idle, so it holds no state.

/** @import {Request} from "../api/extension.js" */
import { automaticSites, syncAutomaticSites } from "../options/sites.js";
import { shortlistLink } from "./links.js";
import { relay } from "./server.js";
import { command, openPage } from "./tabs.js";

const WEB = ["http://*/*", "https://*/*"];

/** @type {chrome.contextMenus.CreateProperties[]} */
const MENUS = [
  { id: "link", title: "Add to shortlist", contexts: ["link"], targetUrlPatterns: WEB },
  { id: "selection", title: "Rate selected text", contexts: ["selection"] },
  { id: "compare", title: "Compare shortlists", contexts: ["action"] },
  { id: "automatic", title: "Always rate this site…", contexts: ["action"] },
];

chrome.action.onClicked.addListener(async ({ id: tabId }) => {
  if (tabId === undefined) return;
  // Browsers let no extension into their own pages, where the comparison is the useful thing to open.
  await command(tabId, "toggle").catch(() => openPage("compare/index.html", {}));
});

chrome.contextMenus.onClicked.addListener(({ menuItemId, linkUrl, selectionText = "" }, tab) => {
  if (menuItemId === "compare") openPage("compare/index.html", {});
  if (menuItemId === "automatic") openPage("options/index.html", { site: URL.parse(tab?.url ?? "")?.origin });
  if (tab?.id === undefined) return;
  if (menuItemId === "selection") command(tab.id, "rateSelection", selectionText);
  if (menuItemId === "link" && linkUrl) shortlistLink(linkUrl, tab.id, tab.incognito);
});

chrome.runtime.onMessage.addListener((/** @type {Request} */ request, sender, respond) => {
  if (request.type === "call") {
    relay(request.call, sender).then(respond);
    return true;
  }
  if (request.type === "open-comparison") openPage("compare/index.html", { shortlist: request.shortlist });
  if (request.type === "open-options")
    openPage("options/index.html", { site: sender.tab?.incognito ? undefined : request.site });
  respond();
  return false;
});

// Granted or withdrawn in the browser's own settings.
chrome.permissions.onAdded.addListener(syncAutomaticSites);
chrome.permissions.onRemoved.addListener(syncAutomaticSites);

chrome.runtime.onInstalled.addListener(async () => {
  await chrome.contextMenus.removeAll();
  for (const menu of MENUS) chrome.contextMenus.create(menu);
  // An update drops registered scripts, and cuts off those in open tabs.
  await syncAutomaticSites();
  const url = await automaticSites();
  const tabs = url.length ? await chrome.tabs.query({ url }) : [];
  await Promise.allSettled(tabs.map(({ id }) => id && command(id, "rateAutomatically")));
});
