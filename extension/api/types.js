// The API's JSON. These mirror facetlens/results.py; dates are ISO strings.

/** @typedef {"hotel" | "restaurant" | "product" | "other"} Kind */
/** @typedef {"positive" | "neutral" | "negative"} Polarity */
/** @typedef {"language" | "empty" | "too_long"} Skipped */
/** @typedef {"default" | "recomendr" | "recomendr-weighted"} Method */

/** @typedef {{quote: string, polarity: Polarity, field: "title" | "text", start: number, end: number}} Evidence */
/** @typedef {{stars: number, score: number, scale: number}} Rating */
/** @typedef {Rating & {label: string, mentioned: boolean, evidence: Evidence[]}} FacetRating */
/** @typedef {{mentioned: boolean, polarity: Polarity | null, score: number | null, evidence: Evidence[]}} Opinion */

/**
 * @typedef {object} RatedReview
 * @property {string} id
 * @property {string | null} locator
 * @property {string} title
 * @property {string} text
 * @property {number | null} stars
 * @property {number | null} scale
 * @property {string | null} date
 * @property {string | null} language
 * @property {Skipped | null} skipped
 * @property {Rating | null} overall
 * @property {Record<string, FacetRating>} facets
 * @property {Record<string, Opinion>} dimensions
 * @property {{phrase: string, polarity: Polarity}[]} phrases
 * @property {boolean} contradicts_stars
 */

/** @typedef {{quote: string, polarity: Polarity, review: string, date: string | null, url: string | null}} Quote */
/** @typedef {{name: string, label: string, count: number, evidence: Quote[]}} Hazard */
/** @typedef {{warnings: Hazard[], near_identical: Quote[][], contradictions: Quote[]}} Cautions */
/** @typedef {{phrase: string, count: number}} PhraseCount */

/**
 * @typedef {object} Tally
 * @property {string} label
 * @property {number | null} score From 1 to `scale`.
 * @property {number} scale
 * @property {number} mentions
 * @property {number} positive
 * @property {number} negative
 */

/**
 * @typedef {object} Summary
 * @property {number} read
 * @property {Partial<Record<Skipped, number>>} skipped
 * @property {Rating | null} overall
 * @property {Record<string, Tally>} facets
 * @property {Record<string, Tally>} dimensions
 * @property {PhraseCount[]} praise
 * @property {PhraseCount[]} complaints
 * @property {string[]} suggestions
 * @property {Cautions} cautions
 */

/** @typedef {{id: string, name: string, kind: Kind, url: string | null, review_count: number}} EntityInfo */
/** @typedef {EntityInfo & {merged: EntityInfo[]}} Entity */

/**
 * @typedef {object} Analysis
 * @property {EntityInfo | null} entity
 * @property {RatedReview[]} reviews
 * @property {Summary | null} summary
 * @property {string | null} next_url
 * @property {string | null} reason Why there are no reviews.
 */

/**
 * @typedef {object} AnalysisRequest A page (`url` and `html`) or a list of `reviews`.
 * @property {string} [url]
 * @property {string} [html]
 * @property {{key: string, name: string, kind?: Kind}} [entity]
 * @property {{text: string, title?: string, id?: string, stars?: number, scale?: number, date?: string}[]} [reviews]
 * @property {string[]} [dimensions]
 * @property {boolean} [keep] False: nothing enters the library.
 */

/**
 * @typedef {object} Cell One entity on one dimension, from 0 to 10.
 * @property {number | null} score
 * @property {number | null} low
 * @property {number | null} high
 * @property {number} mentions
 * @property {number} positive
 * @property {number} negative
 * @property {Quote[]} evidence
 * @property {boolean} disputed
 * @property {{since: string, before: number, after: number} | null} trend
 * @property {Record<string, number>} words
 */

/**
 * @typedef {object} Standing
 * @property {EntityInfo} entity
 * @property {number | null} score
 * @property {number | null} low
 * @property {number | null} high
 * @property {number} read
 * @property {Record<string, Cell>} dimensions
 * @property {Cautions} cautions
 */

/**
 * @typedef {object} Comparison
 * @property {string | null} recommended
 * @property {boolean} too_close_to_call
 * @property {boolean} too_few_reviews
 * @property {string} explanation
 * @property {Standing[]} ranking
 */

/** @typedef {{text: string, weight: number}} Dimension */
/** @typedef {{id: string, name: string, entities: Entity[], dimensions: Dimension[]}} Shortlist */

/**
 * @typedef {object} ComparisonRequest
 * @property {string[]} entities
 * @property {Dimension[]} dimensions
 * @property {Method} [method]
 * @property {string | null} [since]
 * @property {string | null} [until]
 */

/**
 * @typedef {object} Job
 * @property {string} id
 * @property {"queued" | "running" | "done" | "failed"} status
 * @property {string | null} stage
 * @property {number} progress
 * @property {unknown} result
 * @property {string | null} error
 */

/** @typedef {{method: string, path: string, body?: unknown}} Call `path` follows /api/v1. */
/** @typedef {{status: number, body: any}} Reply Status 0: no answer came. */
/** @typedef {(call: Call) => Promise<Reply>} Transport Never rejects. */

/**
 * @typedef {object} Store Small JSON values that outlive the page.
 * @property {(key: string) => Promise<any>} get Undefined where nothing is stored.
 * @property {(key: string, value: unknown) => Promise<void>} set
 */

/**
 * @typedef {object} Host What the interface needs from its surroundings: the extension, or a demo page.
 * @property {import("./client.js").Api} api
 * @property {Store} store
 * @property {boolean} keep False in a private window.
 * @property {(shortlist?: string) => void} openComparison
 * @property {(site?: string) => void} [openOptions] With a site, offers to rate it automatically.
 */

export {};
