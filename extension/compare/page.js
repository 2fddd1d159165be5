// The comparison page, for the extension and for the demo.

/** @import {Host} from "../api/types.js" */
/** @import {Result} from "./desk.js" */
import { ApiError } from "../api/client.js";
import { fill, h } from "../ui/dom.js";
import { messageOf } from "../ui/words.js";
import { Desk } from "./desk.js";
import { openDialog } from "./dialogs.js";
import { dimensionControls } from "./dimensions.js";
import { editEntity } from "./entity.js";
import { filterControls } from "./filters.js";
import { openLibrary } from "./library.js";
import { findings, verdict } from "./results.js";
import { heading, switcher } from "./shortlists.js";

/** @typedef {Pick<Host, "api" | "store" | "openOptions">} Surroundings */

/**
 * @param {Surroundings} host
 * @param {string} [home] Where the logo leads.
 */
export function showComparison(host, home) {
  const desk = new Desk(host.api, new URLSearchParams(location.search).get("shortlist"), draw);
  const dimensions = dimensionControls(desk);
  const tools = h("nav", { "aria-label": "Shortlists" });
  const title = h("div", { class: "heading" });
  const controls = h(
    "section",
    { class: "controls card", "aria-label": "Your question" },
    dimensions.element,
    filterControls(desk),
  );
  const status = h("div", { role: "status" });
  const details = h("div", { class: "stack" });
  const results = h("section", { class: "results stack", "aria-label": "Ranking" }, status, details);
  const logo = h("img", { src: import.meta.resolve("../icons/128.png"), alt: "", width: 26, height: 26 });
  const brand = h(home ? "a" : "span", { class: "brand", href: home }, logo, "FacetLens");
  document.body.append(
    h("header", { class: "top" }, brand, tools),
    h("main", { class: "desk" }, title, controls, results),
  );

  /** @type {Result | null} */
  let drawn = null;

  function draw() {
    const { shortlist, result } = desk;
    if (shortlist) history.replaceState(null, "", `?shortlist=${shortlist.id}`);
    document.title = `${shortlist?.name ?? "Shortlists"} · FacetLens`;
    fill(tools, desk.shortlists && switcher(desk, host.store));
    fill(title, heading(desk));
    controls.hidden = !shortlist?.entities.length;
    dimensions.draw();
    results.setAttribute("aria-busy", String(desk.isRanking));

    if (result && result === drawn) return;
    // The table keeps its place, unless a new column has come at its far end.
    const hasGrown = drawn && result && result.dimensions.length > drawn.dimensions.length;
    const left = details.querySelector(".grid")?.scrollLeft;
    drawn = result;
    fill(status, result ? verdict(result) : placeholder(desk, host));
    fill(details, result && findings(result, opener, editor));
    const grid = details.querySelector(".grid");
    grid?.scrollTo({ left: hasGrown ? grid.scrollWidth : left });
  }

  /** @type {import("./results.js").Opener} */
  const opener = ({ key, title, body }, attributes, ...label) =>
    h(
      "button",
      {
        ...attributes,
        "data-key": key,
        "aria-haspopup": "dialog",
        onclick: () => openDialog(title, "drawer", ...body()),
      },
      ...label,
    );

  /** @type {import("./results.js").Editor} */
  const editor = ({ id, name }) =>
    h(
      "button",
      {
        class: "button quiet",
        title: "Rename, merge or remove",
        "data-key": `edit:${id}`,
        "aria-label": `Edit ${name}`,
        onclick: () => editEntity(desk, id),
      },
      "•••",
    );

  addEventListener("focus", () => desk.refresh());
  document.addEventListener("visibilitychange", () => document.hidden || desk.refresh());
  draw();
  void desk.refresh();
}

/**
 * What stands in for a ranking.
 * @param {Desk} desk
 * @param {Surroundings} host
 */
function placeholder(desk, { openOptions }) {
  /** @type {(title: string, advice: string, ...actions: import("../ui/dom.js").Child[]) => HTMLElement} */
  const notice = (title, advice, ...actions) =>
    h(
      "div",
      { class: "notice card" },
      h("h2", {}, title),
      h("p", { class: "muted" }, advice),
      h("div", { class: "row" }, actions),
    );
  const { error, shortlist, shortlists } = desk;

  if (error) {
    const problem = error instanceof ApiError ? error.problem : "failed";
    const retry = h("button", { class: "button primary", onclick: () => desk.refresh() }, "Try again");
    const options = openOptions && h("button", { class: "button", onclick: () => openOptions() }, "Open the options");
    const advice = messageOf(error);
    if (problem === "offline")
      return notice("The server is not running", `${advice} Start it with “facetlens serve”.`, retry, options);
    if (problem === "key") return notice("The server needs a key", advice, retry, options);
    return notice("The comparison failed", advice, retry);
  }
  if (!shortlists || desk.isRanking) return h("p", { class: "notice card muted" }, "Reading the reviews…");
  return notice(
    shortlist ? "This shortlist is empty" : "Nothing to compare yet",
    "Open a page of reviews, click the FacetLens button and choose “Add to shortlist”. Or right-click a link to such a page.",
    shortlist && h("button", { class: "button primary", onclick: () => openLibrary(desk) }, "Add from your library"),
  );
}
