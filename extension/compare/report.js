// A ranking as one file to send to a friend. It runs no script and fetches nothing.

/** @import {Opener} from "./results.js" */
import { h } from "../ui/dom.js";
import { longDate } from "../ui/words.js";
import { findings, verdict } from "./results.js";

const STYLESHEETS = ["../ui/theme.css", "results.css"];

/** @type {(name: string, result: import("./desk.js").Result) => Promise<string>} */
export async function toHtml(name, result) {
  // Mail previews run no script, so quotes are sections further down, reached by plain links.
  /** @type {Map<string, HTMLElement>} */
  const sheets = new Map();
  /** @type {Opener} */
  const opener = ({ key, title, body }, attributes, ...label) => {
    const back = h("a", { href: "#top", class: "small" }, "Back to the ranking");
    const sheet =
      sheets.get(key) ??
      h("section", { class: "sheet card stack", id: `quotes-${sheets.size}` }, h("h2", {}, title), body(), back);
    sheets.set(key, sheet);
    return h("a", { ...attributes, href: `#${sheet.id}` }, ...label);
  };

  const made = `Compared with FacetLens on ${longDate(new Date().toISOString())}. A model read the reviews; the quotes are the reviewers’ own words.`;
  const main = h(
    "main",
    { class: "report stack" },
    h("header", {}, h("h1", {}, name), h("p", { class: "muted" }, made)),
    verdict(result),
    findings(result, opener),
  );
  main.append(h("div", { class: "sheets" }, [...sheets.values()]));

  const styles = await Promise.all(
    STYLESHEETS.map(async (path) => (await fetch(new URL(path, import.meta.url))).text()),
  );
  // Only elements built from text are written out, so nothing in a review can become markup.
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
${h("title", {}, name).outerHTML}
<style>${styles.join("\n")}</style>
</head>
<body>${main.outerHTML}</body>
</html>
`;
}
