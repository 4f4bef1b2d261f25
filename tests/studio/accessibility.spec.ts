import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { HALF } from "../support/course.ts";
import { ANSWER_HEADER, BANK, classAnswers } from "./class-answers.ts";
import { csv, moodleText, moodleXml, upload } from "./files.ts";
import { expect, test } from "./scenario.ts";

/** Checks the screen as it stands, on a small phone in the dark and on a desktop in the light. */
async function check(page: Page, screen: string): Promise<void> {
  for (const [colorScheme, width] of [
    ["dark", 320],
    ["light", 1280],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    // Legacy mode spares a new tab per run; the studio has no frames.
    const axe = new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ["violations"], rules: { "target-size": { enabled: true } } });
    const found = (await axe.analyze()).violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`);
    expect.soft(found, `${screen}, ${colorScheme}`).toEqual([]);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), screen).toBeLessThanOrEqual(width);
  }
}

test("axe finds no violation while importing and editing, and nothing scrolls sideways", async ({
  instructor,
  page,
}) => {
  await instructor.drop(upload("broken.xlsx", "PK\x03\x04"));
  await expect(instructor.alert).toBeVisible();
  await check(page, "start, with a failure");
  await instructor.button("Paste text").click();
  await instructor
    .field("Questions and model answers")
    .fill("Vapour.\tLook up.\tExplain rain.\tWeather\nA mate.\tSpring.\tExplain song.\tAnimals");
  await check(page, "paste");
  await instructor.button("Import").click();
  await instructor.field("Column 3").selectOption({ label: "Question" });
  await check(page, "columns");
  await instructor.button("Cancel").click();

  await instructor.import(csv("Science.csv", BANK));
  const note = `<graderinfo format="html">${moodleText("Air scatters blue light.")}</graderinfo>`;
  await instructor.drop(
    moodleXml("quiz.xml", [
      ["essay", moodleText("Why is the <b>sky</b> blue?"), note],
      ["ddmarker", moodleText("Drag.")],
    ]),
  );
  await expect(instructor.button("Add them to this course")).toBeVisible();
  await check(page, "where to import");
  await instructor.button("Add them to this course").click();
  await page.getByText("What was skipped, and why").click();
  await check(page, "questions");

  await instructor.open("whales");
  await instructor.tryAnswer(HALF);
  await page.getByText("Hint, explanation and more").click();
  await instructor.button("Add a typical mistake").click();
  await check(page, "editor, with a grade");
  await page.getByText("Hint, explanation and more").click();
  await page.getByRole("radio", { name: "Multiple choice" }).check();
  await check(page, "options");
  await instructor.open("sky");
  await check(page, "suggestion");
  await instructor.button("Export").click();
  await check(page, "export");
  await page.keyboard.press("Escape");
  await expect(instructor.button("Export")).toBeFocused();
});

test("axe finds no violation while reviewing and publishing, in English or German", async ({ instructor, page }) => {
  await instructor.import(csv("Science.csv", BANK));
  await instructor.goTo("Review marks");
  await check(page, "review, empty");
  const [first = []] = classAnswers(1);
  await instructor.drop(
    csv("Midterm.csv", [ANSWER_HEADER, ...classAnswers(14, 12), first.with(3, 0), first.with(3, "two")]),
  );
  await expect(page.locator(".problems")).toBeVisible();
  await check(page, "review, loaded");
  await instructor.button("Start the review").click();
  await instructor.waitForReview();
  for (const list of ["worth a second look", "marked differently", "key points missed"]) {
    await expect((await instructor.findings(list)).first()).toBeVisible();
    await check(page, list);
  }
  await instructor.button("Use these marks to improve the grader").click();
  await expect(instructor.button("Forget them")).toBeVisible();

  await instructor.goTo("Publish");
  await page.getByText("More languages").click();
  await page.getByRole("radio", { name: "Deutsch" }).check();
  await expect(instructor.button("Website herunterladen")).toBeVisible();
  await check(page, "publish, in German");
  await page.getByRole("link", { name: "Alle Kurse" }).click();
  await page.reload();
  await expect(page.getByRole("heading", { name: "Ihre Kurse" })).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("lang", "de");
  await check(page, "start, in German");
});
