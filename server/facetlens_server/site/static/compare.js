import { showComparison } from "/extension/compare/page.js";
import { messageOf } from "/extension/ui/words.js";
import { comparisonUrl, host } from "./host.js";

const { api } = host;

/** Does what a reader would do by hand: reads the pages and shortlists them. Returns the shortlist's id. */
async function prepare({ name, urls, dimensions }) {
  const pages = await Promise.all(
    urls.map(async (url) => {
      const response = await fetch(url);
      return api.analyse({ url: response.url, html: await response.text() });
    }),
  );
  let shortlist = (await api.shortlists()).find((list) => list.name === name);
  if (!shortlist) {
    shortlist = await api.createShortlist(name);
    await api.updateShortlist(shortlist.id, { dimensions });
  }
  for (const id of new Set(pages.map((page) => page.entity.id))) await api.addToShortlist(shortlist.id, id);
  return shortlist.id;
}

const sample = document.getElementById("sample");
try {
  if (sample) history.replaceState(null, "", comparisonUrl(await prepare(JSON.parse(sample.dataset.sample))));
  sample?.remove();
  showComparison(host, "/");
} catch (error) {
  sample.textContent = `${messageOf(error)} The home page says whether the server is well.`;
}
