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

async function take(disk, files) {
    const nameIn = (file) => file.webkitRelativePath || file.name;
    element("files").close();
    try {
        const large = files.find((file) => file.size > LARGEST_FILE_BYTES);
        if (large) throw new Error(`${large.name} is over ${LARGEST_FILE_BYTES / 1e6} MB`);
        for (const file of files) {
            disk.write(`${HOME}/${nameIn(file)}`, new Uint8Array(await file.arrayBuffer()));
        }
        const what = files.length === 1 ? `${nameIn(files[0])} is` : `${files.length} files are`;
        notify(`${what} here. Type load for a model, or read for data, and then press Tab.`);
    } catch (error) {
        notify(`That could not be added: ${error.message ?? "its name is taken"}.`, true);
    }
}

export function acceptFiles(disk) {
    const chooser = element("chooser");
    const choose = (isFolder) => () => {
        chooser.webkitdirectory = isFolder;
        chooser.click();
    };
    element("show-files").onclick = () => {
        listFiles(disk);
        element("files").showModal();
    };
    element("choose-files").onclick = choose(false);
    element("choose-folder").onclick = choose(true);
    chooser.onchange = async () => {
        await take(disk, [...chooser.files]);
        chooser.value = "";
    };
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        const { files, items } = event.dataTransfer;
        if (!files.length) return;
        event.preventDefault();
        // Chromium does not let a page from a disk read a dropped folder.
        if ([...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
            notify("To add a folder, press Files and choose it.");
        } else {
            take(disk, [...files]);
        }
    });
}
