// The program's files are in memory. A copy of them in IndexedDB outlasts the page, and is shared
// by its tabs. There a file's key is its path and a version, so that a tab reads only what is new.

export const HOME = "/files";
export const STATE = "/state";

const LARGEST_KEPT_BYTES = 50e6;
const PATIENCE_MS = 3000;

function result(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

function openDatabase() {
    const request = indexedDB.open("hmmlab", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    const timeout = new Promise((_resolve, reject) => setTimeout(reject, PATIENCE_MS));
    return Promise.race([result(request), timeout]);
}

export class Disk {
    #fs;
    #database;
    #locked; // the transaction of the last lock, until the browser next runs
    #seen = new Map(); // each file's signature when it was last stored or fetched
    #versions = new Map();
    #written = new Set();

    constructor(onRefusal) {
        this.onRefusal = onRefusal;
    }

    // A program that starts again takes over the files of the one before.
    async attach(fs) {
        const earlier = this.#fs ? this.list("").map((path) => [path, this.read(path)]) : null;
        this.#fs = fs;
        fs.mkdirTree(HOME);
        fs.chdir(HOME);
        if (earlier) {
            for (const [path, bytes] of earlier) this.#receive(path, bytes);
            return;
        }
        try {
            this.#database = await openDatabase();
        } catch {
            this.#giveUp();
        }
        await this.lock();
        this.store();
    }

    // The paths of all the files under a folder; "" is the root.
    list(folder) {
        return this.#fs.readdir(folder || "/").flatMap((name) => {
            const path = `${folder}/${name}`;
            if (name === "." || name === ".." || path === "/dev" || path === "/proc") return [];
            return this.#fs.isDir(this.#fs.lstat(path).mode) ? this.list(path) : [path];
        });
    }

    read(path) {
        return this.#fs.readFile(path);
    }

    // A file that comes from the user, and so is not downloaded.
    write(path, bytes) {
        this.#receive(path, bytes);
        this.#put(path);
    }

    remove(path) {
        this.#fs.unlink(path);
        this.store();
    }

    #signature(path) {
        const { ino, size, mtime } = this.#fs.stat(path);
        return `${ino} ${size} ${+mtime}`;
    }

    #receive(path, bytes, time = Date.now()) {
        this.#fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        this.#fs.writeFile(path, bytes, { canOwn: true });
        this.#fs.utime(path, time, time);
        this.#seen.set(path, this.#signature(path));
    }

    // The stored files are then out of date, and must not replace those in memory.
    #giveUp() {
        this.#database = undefined;
        this.onRefusal();
    }

    #objects() {
        if (this.#locked) return this.#locked.objectStore("files");
        const transaction = this.#database.transaction("files", "readwrite");
        transaction.onabort = () => this.#giveUp();
        return transaction.objectStore("files");
    }

    // Makes the stored copy like the file, which may be gone.
    #put(path) {
        this.#versions.delete(path);
        if (!this.#database) return;
        try {
            const objects = this.#objects();
            objects.delete(IDBKeyRange.bound([path], [path, []]));
            if (!this.#seen.has(path)) return;
            if (this.#fs.stat(path).size > LARGEST_KEPT_BYTES) return this.onRefusal(path);
            const version = Math.random();
            objects.put({ bytes: this.read(path), time: Date.now() }, [path, version]);
            this.#versions.set(path, version);
        } catch {
            this.#giveUp();
        }
    }

    // Stores what has changed, and ends any lock. Call it before the browser is let run.
    store() {
        const open = new Set(this.#fs.streams.map((stream) => stream?.path));
        const paths = new Set(this.list("").filter((path) => !path.endsWith(".lock")));
        for (const path of paths) {
            const signature = this.#signature(path);
            if (open.has(path) || signature === this.#seen.get(path)) continue;
            this.#seen.set(path, signature);
            this.#put(path);
            if (!path.startsWith(`${STATE}/`)) this.#written.add(path);
        }
        for (const path of this.#seen.keys()) {
            if (paths.has(path)) continue;
            this.#seen.delete(path);
            this.#written.delete(path);
            this.#put(path);
        }
        this.#locked = undefined;
    }

    // The user's files that the program has written since the last call.
    takeWritten() {
        const paths = [...this.#written];
        this.#written.clear();
        return paths;
    }

    // Fetches what other tabs have changed. A transaction stays open until the browser next runs,
    // and other tabs wait for it, so the program can read, change and write a file undisturbed.
    async lock() {
        this.store();
        if (!this.#database) return;
        try {
            const objects = this.#objects();
            const stored = new Map(await result(objects.getAllKeys()));
            for (const path of this.#versions.keys()) {
                if (stored.has(path)) continue;
                this.#fs.unlink(path);
                this.#versions.delete(path);
                this.#seen.delete(path);
            }
            const changed = [...stored].filter(([path, v]) => this.#versions.get(path) !== v);
            const files = await Promise.all(changed.map((key) => result(objects.get(key))));
            changed.forEach(([path, version], index) => {
                this.#receive(path, files[index].bytes, files[index].time);
                this.#versions.set(path, version);
            });
            this.#locked = objects.transaction;
        } catch {
            this.#giveUp();
        }
    }
}
