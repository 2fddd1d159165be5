/** @typedef {typeof import("../content/main.js").commands} Commands */

/**
 * Runs one of the content script's commands in a tab, loading the script first if need be.
 * @template {keyof Commands} Name
 * @param {number} tabId
 * @param {Name} name
 * @param {Parameters<Commands[Name]>} values
 * @returns {Promise<ReturnType<Commands[Name]>>}
 */
export async function command(tabId, name, ...values) {
  const [{ result }] = await chrome.scripting.executeScript({
    target: { tabId },
    func: async (name, values) => (await import(chrome.runtime.getURL("content/main.js"))).commands[name](...values),
    args: [name, values],
  });
  return result;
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
