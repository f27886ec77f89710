// Starts the program, and starts it again when it ends.

import createProgram from "hmmlab";
import { Disk, HOME, STATE } from "./disk.js";
import { element, embedded, notify } from "./elements.js";
import { acceptFiles, deliver, download, edit } from "./files.js";
import { openTerminal } from "./terminal.js";
import { showTouchKeys } from "./touch.js";
import { Tty } from "./tty.js";

const ENVIRONMENT = {
    TERM: "xterm-256color",
    LANG: "C.UTF-8",
    HOME,
    XDG_STATE_HOME: STATE,
    HMMLAB_URL: location.href.split("#")[0],
};
const LEAVE_VIEW = "\x1b[?1049l";
const RESET_MODES = "\x1b[!p";

function sayNotKept(path) {
    const message = path
        ? `${path.split("/").pop()} is too large to be kept after this page closes.`
        : "This browser refuses storage, so nothing is kept after this page closes. " +
          "To keep a model, save it.";
    notify(message, true);
}

// What browser.c asks of the page.
function servicesFor(tty, disk) {
    return {
        hasInput: () => tty.hasInput(),
        takeResize: () => tty.takeResize(),
        takeInterrupt: () => tty.takeInterrupt(),
        lock: () => disk.lock(),
        pause() {
            disk.store();
            return tty.pause();
        },
        wait(timeout) {
            disk.store();
            deliver(disk);
            return tty.wait(timeout);
        },
        edit(path) {
            disk.store();
            return edit(disk, path);
        },
    };
}

// Returns whether the program ended of its own accord.
async function run(compiled, tty, disk, words) {
    const crash = new AbortController();
    let finish;
    const ended = new Promise((resolve) => (finish = resolve));
    const program = await createProgram({
        page: { ...servicesFor(tty, disk), end: () => finish(true) },
        noInitialRun: true,
        preRun: [({ ENV }) => Object.assign(ENV, ENVIRONMENT)],
        instantiateWasm: (imports, use) => WebAssembly.instantiate(compiled, imports).then(use),
        onAbort: () => finish(false),
    });
    tty.attach(program);
    await disk.attach(program.FS);
    // After a wait, C runs in a promise that nobody holds, so that is where a trap shows.
    const isTrap = (error) => error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    addEventListener("unhandledrejection", (e) => isTrap(e.reason) && finish(false), crash);
    try {
        program.callMain(words);
    } catch {
        finish(false);
    }
    const wasClean = await ended;
    crash.abort();
    disk.store();
    return wasClean;
}

function setUpDialogs(terminal) {
    element("show-about").onclick = async () => {
        element("about").showModal();
        element("licences").textContent = new TextDecoder().decode(await embedded("licences.txt"));
    };
    element("source").onclick = async () => {
        download("hmmlab-source.tar.xz", await embedded("source.tar.xz"));
    };
    for (const dialog of document.querySelectorAll("dialog")) {
        dialog.addEventListener("close", () => terminal.focus());
    }
    document.querySelector("header").onmousedown = (event) => event.preventDefault();
}

async function main() {
    const [compiled, terminal] = await Promise.all([
        embedded("hmmlab.wasm").then(WebAssembly.compile),
        openTerminal(),
    ]);
    const tty = new Tty(terminal);
    const disk = new Disk(sayNotKept);
    setUpDialogs(terminal);
    acceptFiles(disk);
    showTouchKeys(terminal);
    addEventListener("hashchange", () => location.reload());
    for (let words = location.hash ? ["--link", location.hash] : []; ; words = []) {
        const wasClean = await run(compiled, tty, disk, words);
        const said = wasClean
            ? "hmmlab has ended."
            : "hmmlab had to stop, most likely for lack of memory.\r\n" +
              "`recover` will bring back an unsaved model.";
        if (terminal.buffer.active.type === "alternate") terminal.write(LEAVE_VIEW);
        terminal.write(`${RESET_MODES}\r\n${said}\r\nPress Enter to start again.\r\n\r\n`);
        await new Promise((resolve) => terminal.onData((text) => text === "\r" && resolve()));
        tty.forgetKeys();
    }
}

main().catch((error) => notify(`hmmlab cannot run in this browser: ${error.message}`, true));
