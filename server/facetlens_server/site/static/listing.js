import { start } from "/extension/content/start.js";
import { host } from "./host.js";

start(host);
