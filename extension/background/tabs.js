import { pause } from "../ui/pause.js";

/** @typedef {typeof import("../content/main.js").commands} Commands */

const RETRIES = 6;
const RETRY_MS = 100;

/**
 * Runs one of the content script's commands in a tab, loading the script first if need be.
 * @template {keyof Commands} Name
 * @param {number} tabId
 * @param {Name} name
 * @param {Parameters<Commands[Name]>} values
 * @returns {Promise<ReturnType<Commands[Name]>>}
 */
export async function command(tabId, name, ...values) {
  for (let retries = RETRIES; ; retries--) {
    try {
      const [{ result }] = await chrome.scripting.executeScript({
        target: { tabId },
        func: async (name, values) =>
          (await import(chrome.runtime.getURL("content/main.js"))).commands[name](...values),
        args: [name, values],
      });
      return result;
    } catch (error) {
      // On a busy machine the script can reach Chrome's page before the access that the click granted does.
      if (!retries) throw error;
      await pause(RETRY_MS);
    }
  }
}

/**
 * @param {string} path
 * @param {Record<string, string | undefined>} query
 */
export function openPage(path, query) {
  const url = new URL(chrome.runtime.getURL(path));
  for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value);
  return chrome.tabs.create({ url: url.href });
}
