// A ranking for a spreadsheet: one row for each entity and dimension.

/** @import {Cell, Dimension, Polarity, Quote, Standing} from "../api/types.js" */
/** @import {Result} from "./desk.js" */
import { change } from "./labels.js";
import { placeOf } from "./table.js";

// Without it, Excel reads the file in a legacy encoding.
const BYTE_ORDER_MARK = "\ufeff";
// Where a formula could start: at the head of a cell, or where a spreadsheet set to another separator would split it.
const FORMULA = /(?<=^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g;

/** @param {Result} result */
export function toCsv(result) {
  const dimensions = result.dimensions.length ? result.dimensions : [undefined];
  const rows = result.ranking.flatMap((standing) => dimensions.map((dimension) => record(result, standing, dimension)));
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)].map(
    (values) => `${values.map(field).join(",")}\r\n`,
  );
  return BYTE_ORDER_MARK + lines.join("");
}

/** @type {(result: Result, standing: Standing, dimension?: Dimension) => Record<string, unknown>} */
function record(result, standing, dimension) {
  const { entity, cautions } = standing;
  /** @type {Cell | undefined} */
  const cell = dimension && standing.dimensions[dimension.text];
  const quotes = (/** @type {Polarity} */ side) =>
    cell?.evidence
      .filter(({ polarity }) => polarity === side)
      .map(cited)
      .join("\n");
  return {
    rank: placeOf(standing, result.ranking),
    name: entity.name,
    total: standing.score,
    total_low: standing.low,
    total_high: standing.high,
    reviews_read: standing.read,
    warnings: cautions.warnings.map(({ label, count }) => `${label} (${count})`).join(", "),
    dimension: dimension?.text,
    weight: dimension?.weight,
    score: cell?.score,
    low: cell?.low,
    high: cell?.high,
    mentions: cell?.mentions,
    for: cell?.positive,
    against: cell?.negative,
    note: cell && notes(cell),
    quotes_for: quotes("positive"),
    quotes_against: quotes("negative"),
    url: entity.url,
    since: result.since,
    until: result.until,
    method: result.method,
    verdict: result.explanation,
  };
}

/** @type {(quote: Quote) => string} */
const cited = ({ quote, date }) => `“${quote}”${date ? ` (${date})` : ""}`;

/** @type {(cell: Cell) => string} */
const notes = ({ score, disputed, trend }) =>
  [score === null && "Not mentioned.", disputed && "Reviewers disagree.", trend && change(trend)]
    .filter(Boolean)
    .join(" ");

/** @param {unknown} value */
function field(value) {
  if (typeof value === "number") return String(Number(value.toFixed(2)));
  return value ? `"${String(value).replace(FORMULA, "'").replaceAll('"', '""')}"` : "";
}
