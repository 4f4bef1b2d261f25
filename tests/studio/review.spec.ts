import { RIGHT, WHALES } from "../support/course.ts";
import { ANSWER_HEADER, BANK, classAnswers } from "./class-answers.ts";
import { type Cells, csv, textInside, upload, xlsx } from "./files.ts";
import { GRADER_TIMEOUT_MS } from "./instructor.ts";
import { expect, test } from "./scenario.ts";

const SLIP = "they breathe air using lungs and they feed their babies with milk";

/** Rows 2 to 55 are marked, rows 56 to 61 are not, and three rows follow that are amiss. */
const SHEET: Cells = [
  ANSWER_HEADER,
  ...classAnswers(60, 54),
  ["Surname60", WHALES.question, SLIP, 0],
  ["Surname61", WHALES.question, "They have fins.", 9],
  ["Surname62", "Who painted the ceiling of the Sistine Chapel?", "Raphael", 0],
];

test("a review can be cancelled and resumed, finds her slip, takes marks, exports and teaches the grader", async ({
  instructor,
  page,
}) => {
  await instructor.import(csv("Science.csv", BANK));
  await instructor.goTo("Review marks");
  await instructor.drop(await xlsx("Midterm.xlsx", SHEET));
  await expect(page.getByRole("heading", { name: "answers to 2 questions, 55 marked" })).toBeVisible();
  await expect(page.locator(".problems td:first-child")).toHaveText([/63/, /64/]);

  await test.step("cancel and resume", async () => {
    await instructor.button("Start the review").click();
    await page.waitForFunction(
      () => /^[1-9]\d* of \d+ answers read/.test(document.querySelector(".progress")?.textContent ?? ""),
      undefined,
      { timeout: GRADER_TIMEOUT_MS },
    );
    await instructor.button("Cancel").click();
    await expect(page.getByRole("progressbar")).toBeHidden();
    await page.getByRole("button", { name: /^Go on with the other \d+$/ }).click();
    await instructor.waitForReview();
  });

  await test.step("findings", async () => {
    const gap = async (marker: string): Promise<number> =>
      Number.parseFloat(await page.locator(`[data-marker=${marker}] .figure`).innerText());
    expect(await gap("adapted")).toBeLessThan(await gap("always_the_mean"));
    await expect(page.locator(".plot > svg .slip").first()).toBeVisible();
    const worst = (await instructor.findings("worth a second look")).first();
    await expect(worst.getByRole("blockquote")).toHaveText(SLIP);
    await expect(worst.locator(".key-points .state")).toHaveText(["Covered", "Covered"]);
    await expect((await instructor.findings("marked differently")).first()).toContainText("62");
    await expect(await instructor.findings("key points missed")).toContainText([/milk.*missed by \d+ of \d+/]);
  });

  await test.step("marks that she enters outlive a reload", async () => {
    const unmarked = await instructor.findings("not marked yet");
    const count = await unmarked.count();
    expect(count).toBeGreaterThanOrEqual(6);
    await unmarked.first().getByLabel("Your mark").fill("7");
    await expect(instructor.alert).toContainText("Enter a number from 0 to");
    await unmarked.first().getByLabel("Your mark").fill("1,37");
    await instructor.button("Update the suggestions").click();
    await expect(unmarked).toHaveCount(count - 1);
    await page.reload();
    await expect(await instructor.findings("not marked yet")).toHaveCount(count - 1);
  });

  await test.step("export", async () => {
    const lines = (await instructor.download("CSV file")).buffer.toString().split(/\r?\n/);
    expect(lines[0]).toMatch(/Name,Question,Answer,Mark,.*suggest/i);
    expect(lines[61]).toContain(`Surname60,${WHALES.question},${SLIP},0,`);
    expect(lines.filter((line) => line.includes("1.37"))).not.toEqual([]);
    expect(textInside(await instructor.download("Excel file"))).toContain("Surname62");
  });

  await test.step("students' wording is published only by her choice, and their names never", async () => {
    await instructor.button("Use these marks to improve the grader").click();
    await expect(page.getByText("It has learnt from 56 marks.")).toBeVisible();
    await instructor.goTo("Publish");
    const cautious = textInside(await instructor.download("Download the website"));
    expect(cautious).not.toMatch(/Surname|babies/);
    await page.getByRole("radio", { name: "Also the answers that you marked" }).check();
    const generous = textInside(await instructor.download("Download the website"));
    expect(generous).not.toContain("Surname");
    expect(generous.length).toBeGreaterThan(cautious.length);
  });
});

test("students' disputes load without a bank, as answers for her to mark", async ({ instructor, page }) => {
  const dispute = {
    format: 1,
    question_id: "a1",
    question: WHALES.question,
    references: [WHALES.answer],
    answer: RIGHT,
    max_points: 2,
    model_points: 1,
    student_points: 2,
    key_points: [],
  };
  await instructor.button("Get a second opinion").click();
  await instructor.choose("Choose files", upload("disputes.jsonl", `${JSON.stringify(dispute)}\n`));
  await instructor.button("Start the review").click();
  await instructor.waitForReview();
  await expect(page.getByText("There are too few marks")).toBeVisible();
  await expect(instructor.field("Your mark")).toBeEmpty();
  await instructor.button("Use the suggestion").click();
  await expect(instructor.field("Your mark")).toHaveValue("2");

  await instructor.button("Start over").click();
  await instructor.button("Remove").click();
  await instructor.waitUntilSaved();
  await page.reload();
  await expect(instructor.button("Choose files")).toBeVisible();
});

test("Moodle's Responses and Grades downloads are joined, one file after the other", async ({ instructor, page }) => {
  const people = ["Surname", "First name", "Email address", "State", "Started on", "Grade/5.00"];
  const ada = ["Byron", "Ada", "ada@example.org", "Finished", "1 March 2026 9:00 AM", "2.00"];
  await instructor.import(csv("Science.csv", BANK));
  await instructor.goTo("Review marks");
  await instructor.drop(
    csv("quiz-responses.csv", [
      [...people, "Response 1", "Response 2"],
      [...ada, RIGHT, "Soap."],
    ]),
  );
  await expect(page.getByRole("heading", { name: "2 answers to 2 questions, 0 marked" })).toBeVisible();
  await instructor.choose(
    "Add a file",
    csv("quiz-grades.csv", [
      [...people, "Q. 1 /2.00", "Q. 2 /3.00"],
      [...ada, "2.00", "0.00"],
    ]),
  );
  await expect(page.getByRole("heading", { name: "2 answers to 2 questions, 2 marked" })).toBeVisible();
  await expect(page.locator(".matches tbody tr")).toHaveText([/whales.*lungs/, /mirror.*Soap/]);
});
