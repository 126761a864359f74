// The browser's half of report-check. Usage: node report-check.mjs CHROMIUM FOLDER
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, folder] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});

/** Opens a page offline, checks what holds for every report, and then runs the page's own checks. */
async function check(name, colorScheme, more) {
  const file = resolve(folder, `${name}.html`);
  const page = await browser.newPage({ colorScheme, offline: true, viewport: { width: 1120, height: 900 } });
  const trouble = [];
  page.on("request", (request) => request.isNavigationRequest() || trouble.push(`fetched ${request.url()}`));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  const start = Date.now();
  await page.goto(pathToFileURL(file).href);
  await page.screenshot();
  const millis = Date.now() - start;
  await page.screenshot({ path: resolve(folder, `${name}-${colorScheme}.png`), fullPage: true });

  await checkColours(page, colorScheme);
  assert.deepEqual(await page.evaluate(labelsOutsideTheirChart), []);
  await more(page);
  await page.setViewportSize({ width: 390, height: 800 });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "it fits a phone");
  await checkOnAPhone(page);
  assert.deepEqual(trouble, []);
  console.log(`${name}, ${colorScheme}: ${Math.round(statSync(file).size / 1000)} kB, on screen in ${millis} ms`);
  await page.close();
}

async function checkOnAPhone(page) {
  for (const answer of await page.locator("pre strong").all()) {
    assert.ok(await answer.evaluate((each) => each.getBoundingClientRect().right <= innerWidth), "an answer wraps");
  }
  const scroll = page.locator(".scroll").first();
  const left = async () => (await scroll.locator("text.lane").first().boundingBox()).x;
  const before = await left();
  assert.ok(await scroll.evaluate((each) => (each.scrollLeft = 300) && each.scrollLeft > 0), "the chart scrolls");
  assert.ok(Math.abs((await left()) - before) < 1, "the lanes' names stay in view");
}

/** With the keyboard alone. Returns the text of the rows that are left. */
async function lookUp(page, offset) {
  await page.locator("summary").first().focus();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.type(offset);
  return page.locator("tbody tr:visible").allInnerTexts();
}

async function checkColours(page, colorScheme) {
  const styles = (selector, property) =>
    page.locator(selector).evaluateAll((all, name) => all.map((each) => getComputedStyle(each)[name]), property);
  const paper = luminance((await styles("body", "backgroundColor"))[0]);
  assert.equal(paper > 0.5, colorScheme === "light", "the page follows the colour scheme");
  const inks = [...(await styles("h2, pre, strong, .legend", "color")), ...(await styles("text:not([class^=on-])", "fill"))];
  for (const ink of new Set(inks)) {
    const [dark, light] = [paper, luminance(ink)].sort((a, b) => a - b);
    assert.ok((light + 0.05) / (dark + 0.05) >= 4.5, `${ink} has the contrast that WCAG AA asks for`);
  }
  const patterns = [(await styles(".chart .lost", "fill"))[0], (await styles(".chart .repeated", "fill"))[0]];
  assert.deepEqual(patterns, ['url("#crosshatch")', 'url("#stripes")'], "lost and repeated differ without colour");
}

function luminance(colour) {
  const [red, green, blue] = colour.match(/\d+/g).map((level) => ((level / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function labelsOutsideTheirChart() {
  return [...document.querySelectorAll(".chart text")]
    .filter((label) => {
      const [inner, outer] = [label.getBoundingClientRect(), label.closest("svg").getBoundingClientRect()];
      return inner.left < outer.left || inner.right > outer.right || inner.top < outer.top || inner.bottom > outer.bottom;
    })
    .map((label) => label.textContent);
}

async function tipOf(page, shape) {
  await shape.scrollIntoViewIfNeeded();
  await page.evaluate(() => new Promise(requestAnimationFrame)); // The scroll event comes first, and hides any tip.
  await shape.hover({ force: true });
  return page.locator("#tip:visible").textContent();
}

async function realRun(page) {
  assert.deepEqual(await page.locator("nav a").allTextContents(), ["highest-offset", "kill"]);
  for (const section of await page.locator("section").all()) {
    assert.match(await section.locator("h2").textContent(), /\?$/);
    assert.match(await section.locator("pre strong").first().textContent(), /^=> /);
    assert.ok(await section.locator(".chart").first().isVisible());
  }
  const first = (selector) => page.locator(`.chart ${selector}`).first();
  assert.match(await tipOf(page, first("rect.lost")), /^Lost: offset \d+ of partition 0/);
  assert.match(await tipOf(page, first("rect.repeated")), /processed again/);
  assert.match(await tipOf(page, first("use.commit")), /committed \d+/);
  assert.match(await tipOf(page, first("use.rebalance")), /A was assigned partition 0/);
  assert.match(await tipOf(page, first("use.crash")), /A crashed/);
  await page.locator("h1").hover();
  assert.ok(await page.locator("#tip").isHidden());

  const rows = await lookUp(page, "3");
  assert.equal(rows.length, 2);
  assert.match(rows.join("\n"), /\t3\t.*failed.*\n.*\t3\t.*lost/);
  await page.locator(".back a").last().click();
  assert.ok(await page.locator("nav").evaluate((list) => list.getBoundingClientRect().top >= 0), "a link leads back");
}

async function largeRun(page) {
  const events = (await page.locator("figcaption span").textContent()).match(/^[\d,]+/)[0].replaceAll(",", "");
  assert.ok(Number(events) >= 100_000);
  // A count and not a time, so that a busy machine cannot fail it.
  assert.ok((await page.locator(".chart > *").count()) < 8_000, "the shapes are few");
  assert.match(await tipOf(page, page.locator(".chart rect.lost")), /offset 6000 of partition 2/);

  assert.match((await lookUp(page, "6000"))[0], /partition 2\t6000\t.*lost/);

  const markup = "</title></svg><img src=x><script>";
  assert.ok((await tipOf(page, page.locator(".chart rect.unfinished").last())).includes(`key "${markup}`));
  for (const text of await page.locator("h2, pre, figcaption").allTextContents()) {
    assert.ok(text.includes(markup), `the markup is still text in: ${text}`);
  }
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.locator("script").count(), 1);
  assert.equal(await page.title(), "A large report");
}

try {
  for (const colorScheme of ["light", "dark"]) {
    await check("lesson", colorScheme, realRun);
    await check("large", colorScheme, largeRun);
  }
} finally {
  await browser.close();
}
