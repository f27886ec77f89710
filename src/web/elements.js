// Small things that every part of the page uses.

const NOTICE_MS = 10000;

export function element(id) {
    return document.getElementById(id);
}

export function button(label, action) {
    const made = document.createElement("button");
    made.type = "button";
    made.textContent = label;
    made.onclick = action;
    return made;
}

let noticeTimer;

// Over the terminal, so that it cannot land in a view or in a half-typed line.
export function notify(text, staysUntilClicked = false) {
    const notice = element("notice");
    notice.textContent = text;
    notice.hidden = false;
    notice.onclick = () => (notice.hidden = true);
    clearTimeout(noticeTimer);
    if (!staysUntilClicked) noticeTimer = setTimeout(notice.onclick, NOTICE_MS);
}

// The bytes that assemble.py put in an element.
export async function embedded(id) {
    const data = await fetch(`data:application/octet-stream;base64,${element(id).textContent}`);
    return new Response(data.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
