import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { COURSE, HALF, MIRROR, OTHER_HALF, SEASONS, WHALES } from "../support/course.ts";
import { expect, test } from "../support/scenario.ts";
import { buildSite, editSite } from "../support/sites.ts";
import { onMobileData } from "../support/student.ts";

/** Checks the screen as it stands, on a small phone in the dark and on a desktop in the light. */
async function check(page: Page, screen: string): Promise<void> {
  for (const [colorScheme, width] of [
    ["dark", 360],
    ["light", 1280],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    // Tall, because axe counts whatever is scrolled under the tab bar as covered.
    await page.setViewportSize({ width, height: 3000 });
    // Legacy mode spares a new tab per run; the app has no frames.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ rules: { "target-size": { enabled: true } } });
    const found = (await axe.analyze()).violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`);
    expect.soft(found, `${screen}, ${colorScheme}`).toEqual([]);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), screen).toBeLessThanOrEqual(width);
  }
}

test("axe finds no violation on any screen, and none scrolls sideways", async ({ student, page, context, host }) => {
  test.setTimeout(240_000);
  await onMobileData(context);
  const site = editSite(buildSite(COURSE), ({ questions }) => {
    const options = [
      { text: "Die Erdachse", correct: true },
      { text: "Der Mond", correct: false, feedback: "Er macht die Gezeiten." },
    ];
    for (const question of questions) {
      if (question.text === SEASONS.question) question.solution = { type: "choice", options, multiple: false };
      if (question.text === MIRROR.question) question.context = "Water is \\(H_2O\\).";
    }
  });
  await student.open(host.publish(site));
  await student.pick(MIRROR.question);
  await check(page, "question, with the offer to download");
  await student.answer("Steam");
  await expect(page.getByRole("radio").first()).toBeVisible();
  await check(page, "self-marking");
  await student.button("Save my marks").click();

  await student.pick(SEASONS.question);
  await page.getByLabel("Der Mond").check();
  await check(page, "choice");
  await student.button("Check answer").click();
  await expect(student.grade).toBeVisible();
  await check(page, "marked choice");

  await student.button("Download the marker").click();
  await student.waitForMarker();
  await student.pick(WHALES.question);
  await student.answer(HALF);
  await page.getByLabel("Add to your answer").fill(OTHER_HALF);
  await check(page, "second try");
  await student.button("Check again").click();
  await expect(student.button("Next question")).toBeVisible();
  await check(page, "result");

  await student.goTo("Progress");
  await check(page, "progress");
  await student.lookUp(WHALES.question);
  await expect(student.grade).toBeVisible();
  await check(page, "history");

  await student.goTo("Mock exam");
  await check(page, "exam set-up");
  await student.button("Start the exam").click();
  await expect(student.question).toBeVisible();
  await check(page, "exam");
  await student.button("Hand in").click();
  await check(page, "handing in");
  await page.getByRole("dialog").getByRole("button", { name: "Hand in" }).click();
  await expect(student.grade).toHaveCount(3);
  await check(page, "exam review");

  await student.restore("not a backup");
  await expect(page.getByRole("alert")).toBeVisible();
  await check(page, "settings, with a warning");
  await student.button("Delete everything").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete everything" }).click();
  await expect(student.button("Start afresh")).toBeVisible();
  await check(page, "deleted");
});

test("a student practises with the keyboard alone and hears her grade", async ({ selfMarker, page }) => {
  const tabTo = async (selector: string): Promise<void> => {
    for (let presses = 0; presses < 15 && !(await page.locator(`${selector}:focus`).count()); presses += 1) {
      await page.keyboard.press("Tab");
    }
    await expect(page.locator(`${selector}:focus`)).toBeVisible();
  };
  await tabTo("textarea");
  await page.keyboard.type("my answer");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("heading", { name: "Mark it yourself" })).toBeFocused();
  await expect(page.getByRole("radio").first()).toBeVisible();
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await tabTo(".primary");
  await page.keyboard.press("Enter");
  await expect(page.locator("[aria-live]")).toHaveText(/Partly there\. 1 of \d points\./);
  await page.keyboard.press("Control+Enter");
  await expect(page.locator(".question")).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(selfMarker.box).toBeFocused();
});
