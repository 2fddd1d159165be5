// Everything that the server keeps for the reader.

/** @import {Entity} from "../api/types.js" */
/** @import {Desk} from "./desk.js" */
import { holds } from "../api/shortlist.js";
import { fill, h } from "../ui/dom.js";
import { counted, messageOf } from "../ui/words.js";
import { confirmLoss, openDialog, toast } from "./dialogs.js";
import { download } from "./download.js";
import { provenance } from "./entity.js";

const MOST_SHOWN = 100;

/** @param {Desk} desk */
export function openLibrary(desk) {
  const { api, shortlist } = desk;
  /** @type {Entity[]} */
  let entities = [];
  const search = h("input", {
    class: "field",
    type: "search",
    placeholder: "Search",
    "aria-label": "Search the library",
    oninput: draw,
  });
  const list = h("ul", { class: "plain-list library" });
  const note = h("p", { class: "muted small", role: "status" });
  const problem = h("p", { class: "problem", role: "alert" });
  const complain = (/** @type {unknown} */ error) => (problem.textContent = messageOf(error));

  async function load() {
    [entities] = await Promise.all([api.entities(), desk.refresh()]);
    problem.textContent = "";
    draw();
  }

  function draw() {
    const found = entities.filter(({ name }) => name.toLowerCase().includes(search.value.trim().toLowerCase()));
    fill(list, found.slice(0, MOST_SHOWN).map(row));
    const rest = found.length > MOST_SHOWN ? `${found.length - MOST_SHOWN} more; search to find them.` : "";
    note.textContent = found.length ? rest : entities.length ? "Nothing has that name." : "Your library is empty.";
  }

  /** @param {Entity} entity */
  function row(entity) {
    const { id, name } = entity;
    /** @type {(event: {target: HTMLInputElement}) => unknown} */
    const toggle = ({ target }) =>
      shortlist &&
      (target.checked ? api.addToShortlist : api.removeFromShortlist)(shortlist.id, id).then(
        () => desk.refresh(),
        complain,
      );
    const checked = !!desk.shortlist && holds(desk.shortlist, entity);
    const consequence = `This deletes ${counted(entity.review_count, "review")} and takes it off every shortlist.`;
    const erase = () =>
      confirmLoss({ title: `Delete ${name}?`, consequence, verb: "Delete" }, () => api.deleteEntity(id).then(load));
    return h(
      "li",
      { class: "row" },
      h(
        "label",
        { class: "row grow" },
        shortlist && h("input", { type: "checkbox", checked, onchange: toggle }),
        h("span", {}, name, h("span", { class: "muted small" }, ` ${provenance(entity)}`)),
      ),
      h("button", { class: "button quiet", "aria-label": `Delete ${name}`, onclick: erase }, "Delete"),
    );
  }

  const exportAll = () =>
    api
      .exportLibrary()
      .then((all) => download("facetlens-library.json", JSON.stringify(all, null, 1), "application/json"), complain);

  const deleteAll = () =>
    confirmLoss(
      {
        title: "Delete everything?",
        consequence:
          "All your shortlists and every review read for you are deleted from the server. This cannot be undone.",
        verb: "Delete everything",
      },
      async () => {
        await api.deleteLibrary();
        await desk.refresh();
        dialog.close();
        toast("Your library is now empty.");
      },
    );

  const dialog = openDialog(
    "Your library",
    "drawer",
    h(
      "p",
      { class: "muted" },
      "Everything that FacetLens has read for you.",
      shortlist && ` Tick what belongs on “${shortlist.name}”.`,
    ),
    h(
      "div",
      { class: "row" },
      h("button", { class: "button", onclick: exportAll }, "Export everything"),
      h("button", { class: "button danger", onclick: deleteAll }, "Delete everything…"),
    ),
    problem,
    search,
    list,
    note,
  );
  load().catch(complain);
}
