/** @import {Call, Transport} from "../api/types.js" */
import { store } from "../api/extension.js";
import { httpTransport } from "../api/http.js";
import { serverAddress } from "../options/server.js";

// A content script shares its process with a website, so it gets no route that reads or deletes the library.
const PANEL_ROUTES =
  /^(POST \/jobs|GET \/jobs\/[\w-]+\?wait=\d+|(GET|POST) \/shortlists|PATCH \/shortlists\/[\w-]+|(PUT|DELETE) \/shortlists\/[\w-]+\/entities\/[\w-]+)$/;

/** @type {Transport} */
export const transport = async (call) => httpTransport(await serverAddress(), store)(call);

/**
 * @param {Call} call
 * @param {chrome.runtime.MessageSender} sender
 */
export async function relay(call, sender) {
  const route = `${call.method} ${call.path}`;
  if (!sender.url?.startsWith(chrome.runtime.getURL("")) && !PANEL_ROUTES.test(route)) {
    return { status: 403, body: { detail: "That cannot be done from a web page." } };
  }
  const isPrivate = sender.tab?.incognito && route === "POST /jobs";
  return transport(isPrivate ? { ...call, body: { ...Object(call.body), keep: false } } : call);
}
