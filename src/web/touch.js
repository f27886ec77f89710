// On a touch screen, a row of buttons for the keys that its keyboard lacks or would hide.

import { button, element } from "./elements.js";

const NAMED = { space: " ", Enter: "\r", Tab: "\t", Esc: "\x1b", "Ctrl-C": "\x03" };
const ARROWS = { "←": "D", "↑": "A", "↓": "B", "→": "C" };
const AT_THE_PROMPT = ["Tab", "↑", "↓", "←", "→", "Enter", "Ctrl-C"];
const IN_A_VIEW = ["space next", "b back", "←", "↑", "↓", "→", "Enter", "Esc"];

const keyOf = (label) => label.split(" ")[0];

// A view's footer names its keys, as in "z quiz  q prompt", so the buttons follow the view.
function labels(terminal) {
    const screen = terminal.buffer.active;
    if (screen.type === "normal") return AT_THE_PROMPT;
    const footer = screen.getLine(terminal.rows - 1).translateToString(true).trim();
    const hints = footer.split(/ {2,}/).filter((hint) => /^[a-zA-Z?] [a-z]/.test(hint));
    return [...IN_A_VIEW, ...hints.filter((hint) => !IN_A_VIEW.map(keyOf).includes(keyOf(hint)))];
}

function press(terminal, key) {
    const arrow = `\x1b${terminal.modes.applicationCursorKeysMode ? "O" : "["}${ARROWS[key]}`;
    terminal.input(key in ARROWS ? arrow : (NAMED[key] ?? key));
}

export function showTouchKeys(terminal) {
    const row = element("keys");
    let shown = "";
    const update = () => {
        const wanted = labels(terminal);
        if (wanted.join() === shown) return;
        shown = wanted.join();
        row.replaceChildren(...wanted.map((l) => button(l, () => press(terminal, keyOf(l)))));
    };
    terminal.onWriteParsed(update);
    update();
    // The terminal keeps the focus, so the keyboard neither opens nor closes.
    row.onmousedown = (event) => event.preventDefault();
    row.hidden = !matchMedia("(pointer: coarse)").matches;
    addEventListener("touchstart", () => (row.hidden = false), { once: true });
}
