// The sites that are rated without a click: those that the reader has chosen, and that the browser lets us read.

import { store } from "../api/extension.js";

/** @type {(name: string, endings: string) => string[]} */
const everywhere = (name, endings) => endings.split(" ").map((ending) => `https://www.${name}.${ending}/*`);

export const BIG_SITES = [
  ...everywhere("amazon", "com co.uk ca com.au in ie sg de fr es it nl"),
  ...everywhere("tripadvisor", "com co.uk ca com.au in ie co.nz com.sg de fr es it"),
  ...everywhere("yelp", "com co.uk ca com.au ie"),
  ...everywhere("booking", "com"),
  "https://*.trustpilot.com/*",
  ..."com co.uk ca com.au co.in ie".split(" ").map((ending) => `https://www.google.${ending}/maps*`),
];

/** @type {(address: string) => string} */
export function patternFor(address) {
  const { protocol, hostname } = new URL(address);
  return `${protocol}//${hostname}/*`;
}

/** @type {() => Promise<string[]>} */
const chosenSites = async () => (await store.get("automatic")) ?? [];

export async function automaticSites() {
  const chosen = await chosenSites();
  const granted = await Promise.all(chosen.map((pattern) => chrome.permissions.contains({ origins: [pattern] })));
  return chosen.filter((_, index) => granted[index]);
}

/** Makes the browser run the content script on the automatic sites, and on no other. */
export const syncAutomaticSites = () =>
  navigator.locks.request("facetlens-sites", async () => {
    const matches = await automaticSites();
    await chrome.scripting.unregisterContentScripts();
    if (matches.length)
      await chrome.scripting.registerContentScripts([{ id: "automatic", js: ["/content/automatic.js"], matches }]);
  });

/**
 * Call it straight from a click, which is what allows the question about permission.
 * @param {string[]} origins
 */
export async function switchOn(origins) {
  if (!(await chrome.permissions.request({ origins }))) return;
  await store.set("automatic", [...new Set([...(await chosenSites()), ...origins])]);
  await syncAutomaticSites();
}

/** @param {string[]} origins */
export async function switchOff(origins) {
  await store.set(
    "automatic",
    (await chosenSites()).filter((pattern) => !origins.includes(pattern)),
  );
  // This computer's addresses are the manifest's own, and cannot be given back.
  await chrome.permissions.remove({ origins }).catch(() => {});
  await syncAutomaticSites();
}
