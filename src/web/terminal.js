// The terminal's looks, and the keys that are left to the browser.

import { FitAddon } from "@xterm/addon-fit";
import { Unicode11Addon } from "@xterm/addon-unicode11";
import { Terminal } from "@xterm/xterm";
import { element } from "./elements.js";

const THEMES = {
    light: {
        background: "#ffffff", foreground: "#1c2128", cursor: "#1c2128", cursorAccent: "#ffffff",
        selectionBackground: "#b6d7ff",
        red: "#c01c28", green: "#1a7f37", magenta: "#b04a00", cyan: "#0969b8",
    },
    dark: {
        background: "#14171c", foreground: "#e6e9ee", cursor: "#e6e9ee", cursorAccent: "#14171c",
        selectionBackground: "#2f4f7a",
        red: "#ff7b72", green: "#56d364", magenta: "#ffa657", cyan: "#6cb6ff",
    },
};

// A character's size, in units of the font's size.
const CELL = { width: 0.602, height: 1.18 };
const FONT_SIZE = { least: 11, usual: 16 };
const FULL_SCREEN = { columns: 82, rows: 25 };

// Where storage is refused, the page has said so already, and a choice lasts until it closes.
function remembered(name, value) {
    try {
        if (value !== undefined) localStorage.setItem(`hmmlab-${name}`, value);
        return localStorage.getItem(`hmmlab-${name}`);
    } catch {
        return null;
    }
}

function offerThemes(terminal) {
    const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
    let dark = (remembered("theme") ?? (prefersDark ? "dark" : "light")) === "dark";
    const apply = () => {
        document.documentElement.dataset.theme = dark ? "dark" : "light";
        terminal.options.theme = dark ? THEMES.dark : THEMES.light;
        element("theme").textContent = dark ? "Light" : "Dark";
    };
    element("theme").onclick = () => {
        dark = !dark;
        remembered("theme", dark ? "dark" : "light");
        apply();
    };
    apply();
}

// For the projector, the letters are as large as leaves room for 80 columns and 24 rows.
function fillWindow(terminal) {
    const fitter = new FitAddon();
    terminal.loadAddon(fitter);
    let projector = remembered("size") === "projector";
    const fit = () => {
        const { clientWidth, clientHeight } = element("terminal");
        const byWidth = clientWidth / FULL_SCREEN.columns / CELL.width;
        const byHeight = clientHeight / FULL_SCREEN.rows / CELL.height;
        const size = Math.min(byWidth, projector ? byHeight : FONT_SIZE.usual);
        terminal.options.fontSize = Math.max(Math.floor(size), FONT_SIZE.least);
        element("projector").ariaPressed = projector;
        fitter.fit();
    };
    element("projector").onclick = () => {
        projector = !projector;
        remembered("size", projector ? "projector" : "usual");
        fit();
    };
    new ResizeObserver(fit).observe(element("terminal"));
    fit();
}

// Paste, zoom, reload and the like; and Ctrl-C, which copies if some text is selected.
function isForBrowser(terminal, event) {
    const key = event.key.toLowerCase();
    if (/^f\d+$/.test(key)) return true;
    if (!event.ctrlKey || event.altKey) return false;
    return key === "c" ? terminal.hasSelection() : ["v", "+", "=", "-", "0"].includes(key);
}

export async function openTerminal() {
    await Promise.all(["", "bold"].map((weight) => document.fonts.load(`${weight} 16px hmmlab`)));
    const terminal = new Terminal({
        fontFamily: "hmmlab, monospace",
        scrollback: 10000,
        drawBoldTextInBrightColors: false,
        minimumContrastRatio: 4.5,
        allowProposedApi: true,
    });
    terminal.loadAddon(new Unicode11Addon());
    terminal.unicode.activeVersion = "11";
    terminal.attachCustomKeyEventHandler((event) => !isForBrowser(terminal, event));
    // So that the next Ctrl-C stops work again.
    addEventListener("copy", () => terminal.clearSelection());
    offerThemes(terminal);
    terminal.open(element("terminal"));
    fillWindow(terminal);
    terminal.focus();
    return terminal;
}
