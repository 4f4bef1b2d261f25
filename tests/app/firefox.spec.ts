import puppeteer from "puppeteer-core";
import { FIREFOX } from "../support/browsers.ts";
import { RIGHT, WHALES } from "../support/course.ts";
import { expect, test } from "../support/scenario.ts";

// Playwright drives only its own build of Firefox, so the stock one goes through WebDriver BiDi.
test("in Firefox a student is marked on the CPU, also offline", async ({ host, address }) => {
  test.setTimeout(240_000);
  expect(FIREFOX, "Install firefox-esr, or name a Firefox in $FIREFOX").toBeDefined();
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: FIREFOX });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(90_000);
    await page.setViewport({ width: 1200, height: 1000 });
    await page.goto(address);
    await page.waitForSelector("[data-model=ready][data-backend=cpu][data-offline=true]");
    await page.select(".screen-head select", `topic:${WHALES.topic}`);

    await host.stop();
    await page.reload();
    await page.waitForSelector("[data-model=ready]");
    expect(await page.$eval(".question-text", (element) => element.textContent.trim())).toBe(WHALES.question);
    await page.type("textarea", RIGHT);
    await page.click("button.primary");
    await page.waitForSelector("[data-verdict]");
    expect(await page.$eval("[data-verdict]", (element) => element.getAttribute("data-points"))).toBe("2");
    expect(await page.$$(".key-points [data-status=covered]")).toHaveLength(2);
  } finally {
    await browser.close();
  }
});
