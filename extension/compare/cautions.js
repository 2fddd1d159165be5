// What is shown beside the scores and never enters them.

/** @import {EntityInfo, Hazard, Standing} from "../api/types.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {Opener, Sheet} from "./results.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted } from "../ui/words.js";
import { quoteList } from "./quotes.js";

const QUOTES_IN_SIGHT = 2;

/** @type {(entity: EntityInfo, hazard: Hazard) => Sheet} */
const hazardSheet = (entity, { name, label, count, evidence }) => ({
  key: `warning:${entity.id}:${name}`,
  title: `${entity.name}: ${label.toLowerCase()}`,
  body: () => [h("p", { class: "muted" }, `Reported in ${counted(count, "review")}.`), quoteList(evidence, "warning")],
});

/** @type {(standing: Standing, opener: Opener) => Child} */
export const warningChips = ({ entity, cautions }, opener) =>
  cautions.warnings.length > 0 &&
  h(
    "div",
    { class: "chips" },
    cautions.warnings.map((hazard) =>
      opener(
        hazardSheet(entity, hazard),
        { class: "chip warning" },
        icon("warning"),
        h("span", { class: "visually-hidden" }, "Warning: "),
        `${hazard.label} (${hazard.count})`,
      ),
    ),
  );

/** @type {(ranking: Standing[], opener: Opener) => Child} */
export function warnings(ranking, opener) {
  const items = ranking.flatMap(({ entity, cautions, read }) =>
    cautions.warnings.map((hazard) =>
      h(
        "li",
        {},
        h(
          "div",
          {},
          h("h3", {}, hazard.label),
          h("p", { class: "muted small" }, `${entity.name} · ${hazard.count} of ${counted(read, "review")}`),
        ),
        h(
          "div",
          {},
          quoteList(hazard.evidence.slice(0, QUOTES_IN_SIGHT), "warning"),
          hazard.evidence.length > QUOTES_IN_SIGHT &&
            opener(hazardSheet(entity, hazard), { class: "link" }, "More quotes"),
        ),
      ),
    ),
  );
  return section("warning", "Warnings", "Reported by reviewers, and kept apart from the scores.", items);
}

/** @type {(ranking: Standing[], opener: Opener) => Child} */
export function oddities(ranking, opener) {
  const items = ranking.flatMap(({ entity, cautions: { near_identical: groups, contradictions } }) => {
    /** @type {(name: string, label: string, body: () => Child[]) => HTMLElement} */
    const link = (name, label, body) =>
      opener({ key: `${name}:${entity.id}`, title: `${entity.name}: ${label}`, body }, { class: "link" }, label);
    const twins = `${groups.flat().length} reviews with nearly the same words`;
    const clashes = `${counted(contradictions.length, "review")} whose stars and words disagree`;
    const links = [
      groups.length > 0 &&
        link("twins", twins, () => groups.map((group) => h("div", { class: "group" }, quoteList(group)))),
      contradictions.length > 0 && link("clashes", clashes, () => [quoteList(contradictions)]),
    ].filter(Boolean);
    return links.length ? [h("li", {}, h("h3", {}, entity.name), h("div", { class: "links" }, links))] : [];
  });
  return section(
    "info",
    "Worth a look",
    "These often have ordinary causes, such as a review posted twice or a slip on the stars.",
    items,
  );
}

/** @type {(kind: "warning" | "info", title: string, about: string, items: HTMLElement[]) => Child} */
const section = (kind, title, about, items) =>
  items.length > 0 &&
  h(
    "section",
    { class: `cautions card ${kind}`, "aria-label": title },
    h("header", {}, h("h2", {}, icon(kind), ` ${title}`), h("p", { class: "muted small" }, about)),
    h("ul", { class: "plain-list" }, items),
  );
