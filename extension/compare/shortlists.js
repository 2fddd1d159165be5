// Choosing, naming, exporting and deleting shortlists.

/** @import {Shortlist, Store} from "../api/types.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {Desk} from "./desk.js" */
import { button, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { toCsv } from "./csv.js";
import { confirmLoss, nameForm, openDialog, toastError } from "./dialogs.js";
import { download } from "./download.js";
import { openLibrary } from "./library.js";
import { toHtml } from "./report.js";

/** @type {(desk: Desk, store: Store) => Child[]} */
export function switcher(desk, store) {
  const { shortlists, shortlist } = desk;
  const options = (shortlists ?? []).map(({ id, name }) =>
    h("option", { value: id, selected: id === shortlist?.id }, name),
  );
  const select = h(
    "select",
    { class: "field", "aria-label": "Shortlist", "data-key": "shortlist", onchange: open },
    options,
  );

  async function open() {
    const id = select.value;
    await desk.open(id);
    // The next one that the reader adds while browsing goes on the list that they are looking at.
    const kind = desk.shortlist?.entities[0]?.kind;
    if (kind) await store.set(`shortlist:${kind}`, id);
  }

  const create = async (/** @type {string} */ name) => desk.open((await desk.api.createShortlist(name)).id);
  const creator = button("New shortlist", () => openDialog("New shortlist", "box", nameForm("", create, "Create")));
  creator.prepend(icon("plus"));
  return [options.length > 1 && select, creator, button("Library", () => openLibrary(desk))];
}

/** @type {(desk: Desk) => Child[]} */
export function heading(desk) {
  const { shortlist, result } = desk;
  if (!shortlist) return [h("h1", {}, "Shortlists")];
  const { name } = shortlist;
  const saveCsv = () => result && download(`${name}.csv`, toCsv(result), "text/csv");
  const saveHtml = () =>
    result && toHtml(name, result).then((html) => download(`${name}.html`, html, "text/html"), toastError);
  const isStale = !result || desk.isRanking;
  return [
    h("h1", {}, name),
    h(
      "div",
      { class: "row" },
      button("Rename", () => rename(desk, shortlist), "quiet"),
      button("Delete", () => remove(desk, shortlist), "quiet"),
    ),
    h(
      "div",
      { class: "row end" },
      button("Export CSV", saveCsv, "", isStale),
      button("Export a page to share", saveHtml, "", isStale),
    ),
  ];
}

/** @type {(desk: Desk, shortlist: Shortlist) => void} */
function rename(desk, { id, name }) {
  const save = (/** @type {string} */ name) => desk.api.updateShortlist(id, { name }).then(() => desk.refresh());
  openDialog("Rename this shortlist", "box", nameForm(name, save, "Save"));
}

/** @type {(desk: Desk, shortlist: Shortlist) => void} */
function remove(desk, { id, name }) {
  confirmLoss(
    {
      title: `Delete “${name}”?`,
      consequence: "The shortlist and its weights go. The reviews stay in your library.",
      verb: "Delete shortlist",
    },
    () => desk.api.deleteShortlist(id).then(() => desk.refresh()),
  );
}
