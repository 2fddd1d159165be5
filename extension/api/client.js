/** @import * as T from "./types.js" */
import { pause } from "../ui/pause.js";
import { WAIT_SECONDS } from "./limits.js";

/** @typedef {{signal?: AbortSignal, onProgress?: (job: T.Job) => void}} JobOptions */

// An accepted job outlives a restart of the server or of the service worker, so its poll is worth repeating.
const POLL_RETRIES = 30;
const RETRY_MS = 1000;

/** The status of a call from a content script that an update has left behind. */
export const CUT_OFF = -1;

/** A call that did not succeed. The message is for the reader. */
export class ApiError extends Error {
  /**
   * @param {"offline" | "key" | "refused" | "failed"} problem
   * @param {string} message
   * @param {number} [status]
   */
  constructor(problem, message, status = 0) {
    super(message);
    this.problem = problem;
    this.status = status;
  }
}

export class Api {
  #transport;

  /** @param {T.Transport} transport */
  constructor(transport) {
    this.#transport = transport;
  }

  /** @type {(request: T.AnalysisRequest, options?: JobOptions) => Promise<T.Analysis>} */
  analyse = (request, options) => this.#run("/jobs", request, options);
  /** @type {(request: T.ComparisonRequest, options?: JobOptions) => Promise<T.Comparison>} */
  compare = (request, options) => this.#run("/comparisons", request, options);
  /** @type {() => Promise<unknown>} */
  health = () => this.#call("GET", "/health");

  /** @type {() => Promise<T.Entity[]>} */
  entities = async () => (await this.#call("GET", "/entities")).entities;
  /** @type {(id: string, name: string) => Promise<unknown>} */
  renameEntity = (id, name) => this.#call("PATCH", `/entities/${id}`, { name });
  /** @type {(id: string) => Promise<unknown>} */
  deleteEntity = (id) => this.#call("DELETE", `/entities/${id}`);
  /** @type {(id: string, other: string) => Promise<unknown>} */
  merge = (id, other) => this.#call("PUT", `/entities/${id}/merged/${other}`);
  /** @type {(id: string, other: string) => Promise<unknown>} */
  unmerge = (id, other) => this.#call("DELETE", `/entities/${id}/merged/${other}`);

  /** @type {() => Promise<T.Shortlist[]>} */
  shortlists = async () => (await this.#call("GET", "/shortlists")).shortlists;
  /** @type {(name: string) => Promise<T.Shortlist>} */
  createShortlist = (name) => this.#call("POST", "/shortlists", { name });
  /** @type {(id: string, changes: {name?: string, dimensions?: T.Dimension[]}) => Promise<unknown>} */
  updateShortlist = (id, changes) => this.#call("PATCH", `/shortlists/${id}`, changes);
  /** @type {(id: string) => Promise<unknown>} */
  deleteShortlist = (id) => this.#call("DELETE", `/shortlists/${id}`);
  /** @type {(id: string, entity: string) => Promise<unknown>} */
  addToShortlist = (id, entity) => this.#call("PUT", `/shortlists/${id}/entities/${entity}`);
  /** @type {(id: string, entity: string) => Promise<unknown>} */
  removeFromShortlist = (id, entity) => this.#call("DELETE", `/shortlists/${id}/entities/${entity}`);

  /** @type {() => Promise<unknown>} */
  exportLibrary = () => this.#call("GET", "/library");
  /** @type {() => Promise<unknown>} */
  deleteLibrary = () => this.#call("DELETE", "/library");

  /**
   * @param {string} method
   * @param {string} path
   * @param {unknown} [body]
   */
  async #call(method, path, body) {
    const { status, body: reply } = await this.#transport({ method, path, body });
    if (status >= 200 && status < 300) return reply;
    const problem = [0, 502, 503, 504].includes(status) ? "offline" : status === 401 ? "key" : "refused";
    throw new ApiError(problem, reply?.detail ?? `The server answered with status ${status}.`, status);
  }

  /**
   * Submits a job and waits for its result. Rejects with the signal's reason once that fires.
   * @param {string} path
   * @param {unknown} request
   * @param {JobOptions} [options]
   * @returns {Promise<any>}
   */
  async #run(path, request, { signal, onProgress } = {}) {
    signal?.throwIfAborted();
    /** @type {T.Job} */
    let job = await this.#call("POST", path, request);
    while (job.status === "queued" || job.status === "running") {
      signal?.throwIfAborted();
      onProgress?.(job);
      // A poll returns only when the job ends, so progress needs short ones.
      job = await this.#poll(job.id, onProgress ? 1 : WAIT_SECONDS, signal);
    }
    signal?.throwIfAborted();
    if (job.status === "failed") throw new ApiError("failed", job.error ?? "The job failed.");
    return job.result;
  }

  /**
   * @param {string} id
   * @param {number} seconds
   * @param {AbortSignal} [signal]
   * @returns {Promise<T.Job>}
   */
  async #poll(id, seconds, signal) {
    for (let retries = POLL_RETRIES; ; retries--) {
      try {
        return await this.#call("GET", `/jobs/${id}?wait=${seconds}`);
      } catch (error) {
        const passing = error instanceof ApiError && (error.problem === "offline" || error.status === 429);
        if (!passing || !retries) throw error;
      }
      await pause(RETRY_MS, signal);
    }
  }
}
