import { chromium } from "@playwright/test";
import { CHROMIUM } from "../support/browsers.ts";
import { COURSE, MIRROR, RIGHT, SEASONS, WHALES } from "../support/course.ts";
import { expect, test } from "../support/scenario.ts";
import { isModelFile } from "../support/server.ts";
import { buildSite, editSite, tempFolder } from "../support/sites.ts";
import { Student } from "../support/student.ts";

const DIAGRAM = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><circle cx="10" cy="10" r="9"/></svg>';

test("after one visit the app installs, and starts and grades offline in a restarted browser", async ({ host }) => {
  const site = editSite(
    buildSite(COURSE),
    ({ questions }) => {
      for (const question of questions) {
        if (question.text === SEASONS.question) question.context = "![Orbit](media/orbit.svg) \\(\\frac{a}{b}\\)";
      }
    },
    { "media/orbit.svg": DIAGRAM },
  );
  const address = host.publish(site);
  const profile = tempFolder();
  const online = await chromium.launchPersistentContext(profile, CHROMIUM);
  try {
    const student = await new Student(await online.newPage()).open(address);
    await student.waitForMarker();
    await student.waitUntilStored();
    const session = await online.newCDPSession(student.page);
    expect((await session.send("Page.getInstallabilityErrors")).installabilityErrors).toEqual([]);
  } finally {
    await online.close();
  }
  await host.stop();

  const offline = await chromium.launchPersistentContext(profile, { ...CHROMIUM, offline: true });
  try {
    const student = await new Student(await offline.newPage()).open(`${address}?from=home-screen`);
    await student.waitForMarker();
    await student.pick(WHALES.question);
    await student.answer(RIGHT);
    await expect(student.grade).toHaveAttribute("data-points", "2");
    await student.pick(SEASONS.question);
    await expect(student.page.locator("math mfrac")).toBeVisible();
    await expect(student.page.getByAltText("Orbit")).toHaveJSProperty("naturalWidth", 40);
  } finally {
    await offline.close();
  }
});

test("a republished bank waits for the answer to end, keeps an edited question's history and the model", async ({
  student,
  page,
  host,
}) => {
  const withTypo = "Why are whales clased as mamals?";
  await student.open(host.publish(buildSite([MIRROR, { ...WHALES, question: withTypo }, SEASONS])));
  await student.waitForMarker();
  await student.waitUntilStored();
  await student.pick(withTypo);
  await student.box.fill(RIGHT);

  host.publish(buildSite(COURSE));
  host.requests.length = 0;
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(page.getByText("The course was updated")).toBeVisible();
  await expect(student.question).toHaveText(withTypo);
  await expect(student.box).toHaveValue(RIGHT);
  await student.button("Check answer").click();
  await Promise.all([page.waitForEvent("load"), student.button("Next question").click()]);

  await student.waitForMarker();
  await student.lookUp(WHALES.question);
  await expect(page.locator(".marked-answer")).toHaveText(RIGHT);
  await student.goTo("Progress");
  await expect(page.getByText("1 of 3 practised")).toBeVisible();
  expect(host.requests.filter(isModelFile)).toEqual([]);
});

test("a draft follows its question through an edit", async ({ selfMarker, page, host }) => {
  await selfMarker.waitUntilStored();
  await selfMarker.pick(MIRROR.question);
  await selfMarker.box.fill("Half a thought");
  const edited = MIRROR.question.replace("a bathroom", "the bathroom");
  host.publish(buildSite([WHALES, { ...MIRROR, question: edited }]));
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await selfMarker.button("Update now").click();
  await expect(selfMarker.question).toHaveText(edited);
  await expect(selfMarker.box).toHaveValue("Half a thought");
  await expect(page.getByText("0 of 2 practised")).toBeVisible();
});

test("a course that cannot be fetched says so and can be tried again", async ({ student, page, host, address }) => {
  host.fault = (path, _, response) => path.endsWith("bank.json") && Boolean(response.writeHead(503).end());
  await page.goto(address);
  await expect(page.getByRole("heading", { name: "The course could not be opened" })).toBeVisible();
  host.fault = undefined;
  await student.button("Try again").click();
  await expect(student.question).toBeVisible();
});
