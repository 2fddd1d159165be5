// Renaming an entity, merging it with its twin from another site, and taking it off the shortlist.

/** @import {Entity, EntityInfo} from "../api/types.js" */
/** @import {Desk} from "./desk.js" */
import { h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { actionForm, nameForm, openDialog, toast } from "./dialogs.js";
import { siteOf } from "./labels.js";

/** @type {(entity: EntityInfo) => string} */
export const provenance = ({ url, review_count }) =>
  [siteOf(url), counted(review_count, "review")].filter(Boolean).join(" · ");

/** @type {(desk: Desk, id: string) => void} */
export function editEntity(desk, id) {
  const { api, shortlist } = desk;
  const entity = shortlist?.entities.find((one) => one.id === id);
  if (!shortlist || !entity) return;

  /** @type {(change: Promise<unknown>, message: string, undo: () => Promise<unknown>) => Promise<void>} */
  async function undoable(change, message, undo) {
    await change;
    await desk.refresh();
    dialog.close();
    toast(message, () => undo().then(() => desk.refresh()));
  }

  const rename = (/** @type {string} */ name) => api.renameEntity(id, name).then(() => desk.refresh());
  const remove = () =>
    undoable(api.removeFromShortlist(shortlist.id, id), `Removed ${entity.name}.`, () =>
      api.addToShortlist(shortlist.id, id),
    );

  const others = alikeFirst(entity, shortlist.entities);
  const choice = h(
    "select",
    { class: "field", "aria-label": "Merge with" },
    others.map((other) => h("option", { value: other.id }, `${other.name} (${provenance(other)})`)),
  );
  const merge = () => {
    const other = others[choice.selectedIndex];
    return undoable(api.merge(id, other.id), `Merged ${other.name} into ${entity.name}.`, () =>
      api.unmerge(id, other.id),
    );
  };

  const parts = entity.merged.map((part) =>
    actionForm(
      () => undoable(api.unmerge(id, part.id), `Separated ${part.name}.`, () => api.merge(id, part.id)),
      h(
        "div",
        { class: "row" },
        h("p", { class: "grow" }, part.name, h("span", { class: "muted" }, ` ${provenance(part)}`)),
        h("button", { class: "button", "aria-label": `Separate ${part.name}` }, "Separate"),
      ),
    ),
  );

  const dialog = openDialog(
    `Edit ${entity.name}`,
    "box",
    nameForm(entity.name, rename, "Rename"),
    parts.length > 0 && h("section", { class: "stack" }, h("h3", {}, "Includes the reviews of"), parts),
    others.length > 0 &&
      actionForm(
        merge,
        h("h3", {}, "Is it here twice, from two sites?"),
        h("p", { class: "muted" }, "Merge the two to count their reviews together. You can separate them again."),
        h("div", { class: "row" }, choice, h("button", { class: "button" }, "Merge")),
      ),
    actionForm(
      remove,
      h("div", { class: "row" }, h("button", { class: "button danger" }, "Remove from this shortlist")),
    ),
  );
}

/**
 * The other entities, those that share the most words of its name first.
 * @type {(entity: Entity, entities: Entity[]) => Entity[]}
 */
function alikeFirst(entity, entities) {
  const wordsOf = (/** @type {Entity} */ { name }) => new Set(name.toLowerCase().match(/[\p{L}\p{N}]+/gu));
  const shared = (/** @type {Entity} */ other) => wordsOf(other).intersection(wordsOf(entity)).size;
  return entities.filter(({ id }) => id !== entity.id).sort((a, b) => shared(b) - shared(a));
}
