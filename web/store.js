// What users add, kept in IndexedDB. docs/formats.md describes the format.

/**
 * @typedef {object} Item
 * @property {string} name "my" and 12 hex digits of a hash of the content
 * @property {string} kind
 * @property {string} title
 * @property {string} summary
 * @property {string} code For a ranker or a smoother
 * @property {ArrayBuffer} data A bundle, for everything else
 * @property {number} time
 */

const VERSION = 1;
const ITEMS = "items";

// Storage belongs to the whole host, so each lab's folder names its own database.
const NAME = `lmir:${location.pathname.replace(/index\.html$/, "")}`;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(ITEMS, { keyPath: "name" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * One transaction, which happens whole or not at all.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(items: IDBObjectStore) => T} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  const database = await open();
  try {
    return await new Promise((resolve, reject) => {
      const transaction = database.transaction(ITEMS, mode);
      transaction.onabort = () => reject(transaction.error);
      try {
        const result = work(transaction.objectStore(ITEMS));
        transaction.oncomplete = () => resolve(result);
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    });
  } finally {
    database.close();
  }
}

/** @returns {Promise<Item[]>} */
export async function storedItems() {
  return (await transact("readonly", (items) => items.getAll())).result;
}

/** @param {Item[]} added */
export function store(added) {
  return transact("readwrite", (items) => added.map((item) => items.put(item)));
}

/** @param {string} name */
export function discard(name) {
  return transact("readwrite", (items) => items.delete(name));
}
