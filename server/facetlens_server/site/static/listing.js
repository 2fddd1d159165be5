import { start } from "/extension/content/start.js";
import { host } from "./host.js";

let lens = start(host);
document.getElementById("toolbar").addEventListener("click", () => {
  if (lens.isStopped) lens = start(host);
  else lens.toggle();
});
