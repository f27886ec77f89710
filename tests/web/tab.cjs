// A real browser with a profile of its own, and its tabs, worked by keys and read from the screen.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { pathToFileURL } = require("node:url");
const puppeteer = require("puppeteer-core");

const PAGE = path.join(__dirname, "../../build/hmmlab.html");
const PATIENCE_MS = 1000 * (process.env.PATIENCE ?? 60);

async function until(condition, explain) {
    const deadline = Date.now() + PATIENCE_MS;
    while (!(await condition())) {
        if (Date.now() > deadline) assert.fail(`waited for ${await explain()}`);
        await sleep(20);
    }
}

class Tab {
    constructor(page) {
        this.page = page;
    }

    screen() {
        return this.page.$$eval(".xterm-rows > div", (rows) =>
            rows.map((row) => row.textContent.replaceAll("\xa0", " ").trimEnd()).join("\n"),
        );
    }

    async waitFor(wanted) {
        let screen;
        const shows = async () => {
            screen = await this.screen();
            return wanted.test ? wanted.test(screen) : screen.includes(wanted);
        };
        await until(shows, () => `${wanted}:\n${screen.trimEnd()}`);
        return screen;
    }

    prompt() {
        return this.waitFor(/hmmlab>\s*$/);
    }

    // Enters a line, and waits for what it should bring.
    async enter(line, wanted) {
        await this.page.keyboard.type(`${line}\n`);
        return wanted && this.waitFor(wanted);
    }

    async control(key) {
        await this.page.keyboard.down("Control");
        await this.page.keyboard.press(key);
        await this.page.keyboard.up("Control");
    }

    async reload() {
        await this.page.reload();
        return this.prompt();
    }

    waitForElement(selector) {
        return this.page.waitForSelector(selector, { visible: true, timeout: PATIENCE_MS });
    }

    async waitForNotice(text) {
        const notice = () => this.page.$eval("#notice", (element) => element.textContent);
        await until(async () => (await notice()).includes(text), notice);
    }
}

class Browser {
    static async launch(command) {
        const self = new Browser();
        self.folder = fs.mkdtempSync(path.join(os.tmpdir(), "hmmlab-web-"));
        self.downloads = path.join(self.folder, "downloads");
        fs.mkdirSync(self.downloads);
        const isFirefox = command.includes("firefox");
        self.browser = await puppeteer.launch({
            browser: isFirefox ? "firefox" : "chrome",
            executablePath: execFileSync("sh", ["-c", `command -v ${command}`]).toString().trim(),
            args: !isFirefox && process.getuid() === 0 ? ["--no-sandbox"] : [],
            timeout: PATIENCE_MS,
            defaultViewport: { width: 1000, height: 700 },
            ...(isFirefox
                ? {
                      extraPrefsFirefox: {
                          "browser.download.folderList": 2,
                          "browser.download.dir": self.downloads,
                          "browser.download.alwaysOpenPanel": false,
                      },
                  }
                : { downloadBehavior: { policy: "allow", downloadPath: self.downloads } }),
        });
        return self;
    }

    // `prepare` runs in the page before its own script.
    async open(address = "", prepare = undefined) {
        const page = await this.browser.newPage();
        if (prepare) await page.evaluateOnNewDocument(prepare);
        await page.goto(address.includes("://") ? address : pathToFileURL(PAGE) + address);
        return new Tab(page);
    }

    async closeTabs() {
        for (const page of (await this.browser.pages()).slice(1)) await page.close();
    }

    async downloaded(name) {
        const file = path.join(this.downloads, name);
        await until(() => fs.existsSync(file) && fs.statSync(file).size, () => name);
        return fs.readFileSync(file);
    }

    async close() {
        await this.browser.close();
        fs.rmSync(this.folder, { recursive: true });
    }
}

module.exports = { Browser, PAGE, until };
