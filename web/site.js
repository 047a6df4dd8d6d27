// What the build knows about this site. lmir/site/shell.py and facts.py write it.
import { element } from "./dom.js";

/**
 * @typedef {Record<string, string | null>} Basis The settings that an answer depends on.
 * @typedef {{ slow: boolean, basis: Basis }} PanelFacts
 * @typedef {object} PageFacts
 * @property {string} title
 * @property {string[]} fields
 * @property {string[]} shared
 * @property {Record<string, string[]>} clears What a change to each shared setting makes obsolete
 * @property {Record<string, string>} data The settings that name a data set, and their defaults
 * @property {Record<string, PanelFacts>} panels
 * @typedef {object} Site
 * @property {Record<string, PageFacts>} pages
 * @property {string} assets The folder of the other files; empty in the single file
 * @property {object[]} added The teacher's own data sets
 * @property {Record<string, string>} bundles
 * @property {Record<string, string[]>} packs The code that each page is sure to need, if it is hosted
 * @property {{ interpreter: string }} pyscript
 * @property {string} homePage The one at the bare address, which index.html starts with
 * @property {string} previewPage Where a user's files are shown before they are added
 * @property {string} lessonPage The one whose addresses go on with a name
 * @property {string[]} cardPages Those whose cards can stand in a lesson
 * @property {Record<string, string>} linkRemarks What to say of a link, by an option that it chooses
 * @property {string[]} kinds Of the items that a user can store
 * @property {string[]} codeKinds Those whose items are the versions of one function
 * @property {string} scriptKind The one whose items are edited in place
 * @property {string} lessonKind Its items have a lesson's name as their title, and its text as their code
 * @property {{ page: string, setting: string, receives: string }} writing The editor of lessons, and its action for a file
 * @property {{ page: string, largest: number, mostBytes: number, mostFiles: number }} handIns Where they are marked, and the limits on one and on all
 * @property {number} newestBundle The last version of the format that Python reads
 * @property {number} mostBytes In one preview
 * @property {number} mostFiles
 */

/** @type {Site} */
export const site = JSON.parse(element("#site").textContent ?? "");

/** Finds the names of stored items in a text. */
export const ITEM_NAME = /my[0-9a-f]{12}/g;
