// IndexedDB. This is a stored format: see docs/formats.md.

/** @typedef {{ revision: number, json: string }} StoredSave */

/** @param {string} profile */
const historyOf = (profile) => IDBKeyRange.bound([profile, 0], [profile, Number.POSITIVE_INFINITY]);

export class Database {
  /** @type {Promise<IDBDatabase> | undefined} */
  #connection;
  /** @type {Map<string, StoredSave | undefined>} Each profile's save, as this tab last knew it. */
  #known = new Map();
  #onOvertaken;

  /** @param {() => void} onOvertaken Called if another tab turns out to have saved. */
  constructor(onOvertaken) {
    this.#onOvertaken = onOvertaken;
  }

  /** @returns {Promise<IDBDatabase>} */
  #open() {
    const request = indexedDB.open("dobbar", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("saves");
      request.result.createObjectStore("history");
      request.result.createObjectStore("other");
    };
    return new Promise((resolve, reject) => {
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        request.result.onversionchange = () => request.result.close();
        resolve(request.result);
      };
    });
  }

  /**
   * Gives the result of the request that `begin` returns, once the transaction has been committed.
   * @param {IDBTransactionMode} mode
   * @param {(store: (name: string) => IDBObjectStore) => IDBRequest} begin
   * @returns {Promise<any>}
   */
  async #transact(mode, begin) {
    try {
      this.#connection ??= this.#open();
      const stores = ["saves", "history", "other"];
      const transaction = (await this.#connection).transaction(stores, mode, {
        durability: "strict",
      });
      const request = begin((name) => transaction.objectStore(name));
      return await new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error ?? "The browser refused.");
      });
    } catch (error) {
      // Safari drops the connection of a page that has been in the background.
      this.#connection?.then((connection) => connection.close(), String);
      this.#connection = undefined;
      throw error;
    }
  }

  /**
   * It tries twice, so that one stumble is not taken for a browser with no storage.
   * @returns {Promise<void>}
   */
  async connect() {
    const begin = () => this.#transact("readonly", (store) => store("saves").count());
    await begin().catch(begin);
  }

  /** @returns {Promise<string>} */
  async listProfiles() {
    await this.connect();
    return (await this.#transact("readonly", (store) => store("saves").getAllKeys())).join(" ");
  }

  /**
   * @param {string} profile
   * @returns {Promise<void>}
   */
  async removeProfile(profile) {
    await this.#transact("readwrite", (store) => {
      store("history").delete(historyOf(profile));
      store("other").delete(IDBKeyRange.bound(`${profile}/damaged-`, `${profile}/damaged.`));
      return store("saves").delete(profile);
    });
    this.#known.delete(profile);
  }

  /**
   * @param {string} profile
   * @returns {Promise<string | undefined>}
   */
  async readSave(profile) {
    const save = await this.#transact("readonly", (store) => store("saves").get(profile));
    this.#known.set(profile, save);
    return save?.json;
  }

  /**
   * @param {string} profile
   * @returns {Promise<Uint8Array>}
   */
  async readHistory(profile) {
    const all = historyOf(profile);
    const pieces = await this.#transact("readonly", (store) => store("history").getAll(all));
    return new Uint8Array(await new Blob(pieces).arrayBuffer());
  }

  /**
   * A tab that was frozen may wake after another has taken over. The revision stops its write.
   * @param {string} profile
   * @param {string} json
   * @param {Uint8Array} entries
   * @returns {Promise<void>}
   */
  async commit(profile, json, entries) {
    const known = this.#known.get(profile);
    if (json === known?.json && entries.length === 0) return;
    const save = { revision: (known?.revision ?? 0) + 1, json };
    await this.#transact("readwrite", (store) => {
      const stored = store("saves").get(profile);
      stored.onsuccess = () => {
        if (stored.result && stored.result.revision !== known?.revision) {
          stored.transaction?.abort();
          this.#onOvertaken();
          return;
        }
        try {
          store("saves").put(save, profile);
          if (entries.length > 0) store("history").add(entries, [profile, save.revision]);
        } catch {
          // Thrown from here, it would stop the worker that holds the unsaved game.
          stored.transaction?.abort();
        }
      };
      return stored;
    });
    this.#known.set(profile, save);
  }

  /**
   * @param {string} key
   * @returns {Promise<string | undefined>}
   */
  read(key) {
    return this.#transact("readonly", (store) => store("other").get(key));
  }

  /**
   * @param {string} key
   * @param {string | undefined} text
   * @returns {Promise<void>}
   */
  write(key, text) {
    return this.#transact("readwrite", (store) =>
      text === undefined ? store("other").delete(key) : store("other").put(text, key),
    );
  }
}
