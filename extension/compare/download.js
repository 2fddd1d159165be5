import { h } from "../ui/dom.js";

// Long enough for the reader to answer a "Save as" dialog.
const KEPT_MS = 600_000;

/** @type {(name: string, text: string, type: string) => void} */
export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
