// Strokes on a grid of 16.
const PATHS = {
  logo: "M8 1.5 13.6 4.75v6.5L8 14.5 2.4 11.25v-6.5ZM8 8v6.5M8 8l5.6-3.25M8 8 2.4 4.75",
  positive: "M8 4.2 12.2 11.3H3.8Z",
  negative: "M8 11.8 3.8 4.7h8.4Z",
  neutral: "M4.5 7.2h7v1.6h-7Z",
  warning: "M8 2.2 14.3 13.3H1.7ZM8 6.5v3M8 11.4v.01",
  info: "M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8ZM8 7.5V11M8 5.2v.01",
  check: "m3 8.5 3.3 3.3L13 4.5",
  close: "m4 4 8 8M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
  down: "m4 6 4 4 4-4",
  up: "m4 10 4-4 4 4",
  settings: "M2 5h6M12 5h2M2 11h2M8 11h6M10 3a2 2 0 1 0 0 4 2 2 0 0 0 0-4ZM6 9a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z",
  external: "M9 3h4v4M13 3 7.5 8.5M11.5 9.5V13H3V4.5h3.5",
};
const FILLED = new Set(["positive", "negative", "neutral"]);
const SVG = "http://www.w3.org/2000/svg";

/**
 * A decorative icon; what it means must also be in text. Each polarity has its own shape.
 * @param {keyof typeof PATHS} name
 */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  svg.setAttribute("class", FILLED.has(name) ? "icon filled" : "icon");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}
