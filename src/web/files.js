// Files between the program and the user: dropped, chosen, downloaded, shown and edited.

import { zipSync } from "fflate";
import { HOME } from "./disk.js";
import { button, element, notify } from "./elements.js";

const LARGEST_FILE_BYTES = 400e6;
const MOST_DOWNLOADS_AT_ONCE = 2;
const LINK_LIFE_MS = 60000;

function nameOf(path) {
    return path.startsWith(`${HOME}/`) ? path.slice(HOME.length + 1) : path.slice(1);
}

function addressOf(bytes, type) {
    const address = URL.createObjectURL(new Blob([bytes], { type }));
    setTimeout(() => URL.revokeObjectURL(address), LINK_LIFE_MS);
    return address;
}

export function download(path, bytes) {
    const link = document.createElement("a");
    link.href = addressOf(bytes, "application/octet-stream");
    link.download = path.split("/").pop();
    link.click();
}

// As an image, in which no script can run.
function showFigure(path, bytes) {
    element("figure-name").textContent = element("figure-image").alt = nameOf(path);
    element("figure-image").src = addressOf(bytes, "image/svg+xml");
    element("figure").showModal();
}

export function deliver(disk) {
    const paths = disk.takeWritten();
    if (paths.length > MOST_DOWNLOADS_AT_ONCE) {
        const files = Object.fromEntries(paths.map((path) => [nameOf(path), disk.read(path)]));
        const [folder, below] = nameOf(paths.at(-1)).split("/");
        return download(`${below ? folder : "hmmlab"}.zip`, zipSync(files));
    }
    for (const path of paths) {
        download(path, disk.read(path));
        if (/\.svg$/i.test(path)) showFigure(path, disk.read(path));
    }
}

// What is typed is stored at once, so that `recover` has it after a reload.
export function edit(disk, path) {
    const [dialog, box] = [element("editor"), element("editor-text")];
    const original = disk.read(path);
    box.value = new TextDecoder().decode(original);
    box.oninput = () => disk.write(path, new TextEncoder().encode(box.value));
    box.onkeydown = (event) => {
        if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) dialog.close();
    };
    dialog.returnValue = "";
    dialog.showModal();
    box.setSelectionRange(0, 0);
    box.scrollTop = 0;
    return new Promise((resolve) => {
        dialog.onclose = () => {
            if (dialog.returnValue === "discard") disk.write(path, original);
            resolve();
        };
    });
}

function listFiles(disk) {
    const rows = disk.list(HOME).sort().map((path) => {
        const row = document.createElement("li");
        const name = document.createElement("span");
        name.textContent = nameOf(path);
        row.append(
            name,
            button("Download", () => download(path, disk.read(path))),
            button("Remove", () => {
                disk.remove(path);
                row.remove();
            }),
        );
        return row;
    });
    element("file-list").replaceChildren(...rows);
}

// A dropped file or folder, as pairs of a name and a File.
async function filesUnder(entry) {
    const ask = (method) => new Promise(method);
    if (entry.isFile) return [[entry.fullPath.slice(1), await ask(entry.file.bind(entry))]];
    const reader = entry.createReader();
    const found = [];
    for (let batch; (batch = await ask(reader.readEntries.bind(reader))).length; ) {
        for (const child of batch) found.push(...(await filesUnder(child)));
    }
    return found;
}

async function take(disk, coming) {
    try {
        const files = (await Promise.all(coming)).flat();
        for (const [name, file] of files) {
            if (file.size > LARGEST_FILE_BYTES) {
                throw new Error(`${name} is over the limit of ${LARGEST_FILE_BYTES / 1e6} MB`);
            }
        }
        for (const [name, file] of files) {
            disk.write(`${HOME}/${name}`, new Uint8Array(await file.arrayBuffer()));
        }
        const what = files.length === 1 ? `${files[0][0]} is` : `${files.length} files are`;
        if (files.length) notify(`${what} here. Type load for a model, or read for data, then Tab.`);
    } catch (error) {
        notify(`That could not be added: ${error.message ?? "a folder has its name"}.`, true);
    }
}

export function acceptFiles(disk) {
    const chooser = element("chooser");
    element("show-files").onclick = () => {
        listFiles(disk);
        element("files").showModal();
    };
    element("choose").onclick = () => chooser.click();
    chooser.onchange = async () => {
        await take(disk, [[...chooser.files].map((file) => [file.name, file])]);
        chooser.value = "";
        element("files").close();
    };
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
        if (!items.length) return;
        event.preventDefault();
        const coming = items.map((item) => {
            const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
            return entry?.isDirectory ? filesUnder(entry) : [[file.name, file]];
        });
        element("files").close();
        take(disk, coming);
    });
}
