// Times the page in each browser. bench/page.sh runs it.

const { execFileSync } = require("node:child_process");
const { Browser } = require("../tests/web/tab.cjs");

const PROGRAM = process.env.HMMLAB ?? "build/hmmlab";
const RUNS = 3;

// What makes the data, and what is timed.
const JOBS = [
    ["load casino; sample 1000000", "train 10"],
    ["load cpg; sample 1000000", "train 3"],
    ["load cpg; sample 3000000", "print best_prob"],
    ["load nile; sample 500000", "train 10"],
    ["load nile; sample 2000", "train states 1 to 4"],
    ["load casino; set arithmetic exact; sample 20000", "print gamma(10000,F)"],
];

const median = (times) => Math.round(times.sort((a, b) => a - b)[times.length >> 1]);

// From a key, or from the start of loading, until the screen next shows `wanted`.
function watch() {
    window.times = [];
    let [start, wanted] = [0, /hmmlab>/];
    window.expect = (source) => (wanted = new RegExp(source));
    addEventListener("keydown", () => (start = performance.now()), true);
    new MutationObserver(() => {
        if (!wanted?.test(document.querySelector(".xterm-rows")?.textContent)) return;
        window.times.push(performance.now() - start);
        wanted = null;
    }).observe(document, { subtree: true, childList: true });
}

async function time(tab, wanted, act) {
    await tab.page.evaluate((source) => window.expect(source), wanted.source);
    await act();
    await tab.waitFor(wanted);
    return tab.page.evaluate(() => window.times.at(-1));
}

function terminalTime(commands) {
    const env = { ...process.env, HMMLAB_THREADS: "1" };
    const times = Array.from({ length: RUNS }, () => {
        const start = performance.now();
        execFileSync(PROGRAM, ["-e", commands], { env, stdio: "ignore" });
        return performance.now() - start;
    });
    return Math.min(...times);
}

// The screen shows the sum only when the commands before it are done.
async function pageTime(tab, commands) {
    await tab.control("l");
    await tab.waitFor(/^hmmlab>\s*$/);
    const taken = await time(tab, /777777/, () => tab.enter(`${commands}; print 777770+7`));
    await tab.prompt();
    return taken;
}

// After any change to the model, the page stores it with its data for `recover`. A script does not,
// so that time is given apart.
async function compare(tab, [setUp, job]) {
    const seeded = `set arithmetic auto; set seed 1; ${setUp}`;
    const change = "freeze start; unfreeze";
    const [changes, jobs] = [[], []];
    for (let n = 0; n < RUNS; n++) {
        await pageTime(tab, seeded);
        changes.push(await pageTime(tab, change));
        jobs.push(await pageTime(tab, `${change}; ${job}`));
    }
    const storing = Math.min(...changes);
    const inPage = Math.min(...jobs) - storing;
    const inTerminal = terminalTime(`${seeded}; ${job}`) - terminalTime(seeded);
    const ratio = (inPage / inTerminal).toFixed(1);
    console.log(
        `  ${setUp}; ${job}: ${Math.round(inPage)} ms, ${ratio} times ${Math.round(inTerminal)} ms, ` +
            `and ${Math.round(storing)} ms to store it and answer`,
    );
}

async function measure(command) {
    const browser = await new Browser().launch(command);
    const [starts, keys] = [[], []];
    const tab = await browser.open("", watch);
    for (let n = 0; n < 5; n++) {
        await (n ? tab.reload() : tab.prompt());
        starts.push(await tab.page.evaluate(() => window.times[0]));
    }
    const first = Math.round(starts[0]);
    await tab.enter("load casino; step forward", "q prompt");
    for (let t = 2; t < 10; t++) {
        keys.push(await time(tab, new RegExp(`t = ${t} of`), () => tab.page.keyboard.type(" ")));
    }
    await tab.enter("qsample 1000000", /path {2}[^]*hmmlab>\s*$/);
    const million = await time(tab, /≈ ?\d\S*e-/, () => tab.enter("print likelihood"));
    await tab.enter("train restarts 10000", "(Ctrl-C stops)");
    const stop = await time(tab, /nterrupted/, () => tab.control("c"));
    console.log(
        `${command}: first prompt ${first} ms, after a reload ${median(starts.slice(1))} ms, ` +
            `a step of the view ${median(keys)} ms, a million symbols ${Math.round(million)} ms, ` +
            `Ctrl-C ${Math.round(stop)} ms`,
    );
    for (const job of JOBS) await compare(tab, job);
    await browser.close();
}

measure("chromium").then(() => measure("firefox-esr"));
