import { HALF, RIGHT, WHALES } from "../support/course.ts";
import { BANK } from "./class-answers.ts";
import { csv, textInside, type Upload, upload } from "./files.ts";
import type { Instructor } from "./instructor.ts";
import { expect, test } from "./scenario.ts";

const PIXEL = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);
const PICTURE: Upload = { ...upload("Dot.png", PIXEL), mimeType: "image/png" };

test("key points and their points can be changed, and a tried answer is graded by them", async ({
  instructor,
  page,
}) => {
  await instructor.import(csv("Science.csv", BANK));
  await expect(instructor.field("Key point 2")).toHaveValue("They feed their young on milk.");
  await instructor.field("Points for key point 1").fill("many");
  await expect(instructor.alert).toHaveText("Enter a number above 0.");
  await instructor.field("Points for key point 1").fill("2,5");
  await expect(instructor.field("Total points")).toHaveAttribute("placeholder", "3.5");
  expect(await instructor.tryAnswer(RIGHT)).toBe(3.5);
  expect(await instructor.tryAnswer(HALF)).toBe(2.5);
  await expect(page.locator(".try .key-points .state")).toHaveText(["Covered", "Missing"]);

  await instructor.button("Add a key point").click();
  await page.keyboard.type("They are warm-blooded.");
  await instructor.button("Remove key point 1").click();
  await instructor.field("Key points needed for full points").selectOption({ label: "Any one is enough" });
  await expect(instructor.field("Model answer")).toHaveValue(
    "Any 1 of:\nThey feed their young on milk. (1 point)\nThey are warm-blooded. (1 point)",
  );
  await expect(instructor.field("Total points")).toHaveAttribute("placeholder", "1");
});

test("a model answer that is program code gets a warning", async ({ instructor, page }) => {
  await instructor.import(csv("Science.csv", BANK));
  await instructor.field("Model answer").fill("for (int i = 0; i < n; i++) {\n  sum += a[i];\n}");
  await expect(page.locator(".findings")).toContainText("This looks like program code.");
  await instructor.field("Show").selectOption({ label: "Warnings (1)" });
  await expect(instructor.questions).toHaveText([new RegExp(WHALES.question)]);
});

test("a long list is drawn only in part, and can be searched, filtered and walked by keyboard", async ({
  instructor,
  page,
}) => {
  const rows = Array.from({ length: 3000 }, (_, at) => [
    `Week ${at % 3}`,
    `What follows ${at} in case K${at}x?`,
    at + 1,
  ]);
  await instructor.import(csv("Counting.csv", [["Topic", "Question", "Model answer"], ...rows]));
  await expect(instructor.tally).toHaveText("3,000 ready");
  await instructor.list.focus();
  for (const key of ["End", "ArrowUp"]) await page.keyboard.press(key);
  await expect(instructor.list.getByRole("option", { selected: true })).toContainText("K2998x");
  await page.keyboard.press("Enter");
  await expect(instructor.field("Question")).toBeFocused();
  await expect(instructor.field("Model answer")).toHaveValue("2999");
  expect(await instructor.questions.count()).toBeLessThan(30);

  await instructor.field("Show topic").selectOption({ label: "Week 1" });
  await expect(page.getByRole("heading", { name: "Question 1 of 1,000" })).toBeVisible();
  await page.getByRole("searchbox").fill("k1234X");
  await expect(instructor.questions).toHaveText([/K1234x/]);
  await instructor.button("Delete this question").click();
  await instructor.button("Delete").click();
  await expect(page.getByText("No question matches.")).toBeVisible();
  await expect(instructor.tally).toHaveText("2,999 ready");
});

test("on a phone the list and the editor take turns, and Back returns to the list", async ({ instructor, page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await instructor.import(csv("Science.csv", BANK));
  await expect(instructor.field("Question")).toBeHidden();
  await instructor.open("mirror");
  await expect(page.getByRole("heading", { name: "Question 2 of 2" })).toBeFocused();
  await expect(instructor.list).toBeHidden();
  await page.goBack();
  await expect(instructor.questions).toHaveCount(2);
});

const WRITTEN = {
  "Course title": "Größen & Maße",
  Question: "How long is the **rod**, if \\(l = 2x\\)?",
  "Model answer": "25 cm",
  "Alternative answer 1": "=1+1",
  Topic: "Länge",
  "Total points": "1.5",
  "Background text": "A rod lies on a table.\n\n- It is straight.\n- It is thin.",
  Hint: "Double it.",
  Explanation: "Twice 12.5 cm.",
  "Wrong answer 1": "12.5 cm",
  "Feedback on wrong answer 1": "That is only half.",
  Tolerance: "0.5",
  "Private note": "From last year’s paper.",
  "Question ID": "rod-1",
};
const CHOICE = {
  "Option 1": "Metre",
  "Option 2": "Second",
  "Option 3": "Inch",
  "Feedback on option 2": "That is time.",
};

async function fill(instructor: Instructor, fields: Record<string, string>): Promise<void> {
  const adders: Record<string, string> = {
    "Alternative answer 1": "Add an alternative answer",
    "Wrong answer 1": "Add a typical mistake",
    "Option 3": "Add an option",
  };
  for (const [name, value] of Object.entries(fields)) {
    if (adders[name]) await instructor.button(adders[name]).click();
    await instructor.field(name).fill(value);
  }
}

test("a course written from nothing comes back unchanged from XLSX and from Markdown", async ({ instructor, page }) => {
  await instructor.button("Start with a blank page").click();
  await page.getByText("Hint, explanation and more").click();
  await fill(instructor, WRITTEN);
  await instructor.button("Add a question").click();
  await instructor.field("Question").fill("Which are units of length?");
  await page.locator(".editor input[type=file]").first().setInputFiles(PICTURE);
  await page.getByRole("radio", { name: "Multiple choice" }).check();
  await fill(instructor, CHOICE);
  await page.getByRole("checkbox", { name: "Students may choose several" }).check();
  await instructor.field("Option 3 is correct").check();
  await expect(instructor.tally).toHaveText("2 ready");

  const [sheet, markdown] = [await instructor.export("Excel spreadsheet"), await instructor.export("Markdown")];
  expect(textInside(sheet)).toContain("=1+1");
  expect(textInside(sheet)).not.toMatch(/<f[ >]/);
  for (const exported of [sheet, markdown]) {
    await instructor.goTo("All courses");
    await instructor.import(exported);
    await expect(instructor.tally).toHaveText("2 ready");
    for (const [name, value] of Object.entries(WRITTEN)) await expect(instructor.field(name)).toHaveValue(value);
    await instructor.open("units of length");
    for (const [name, value] of Object.entries(CHOICE)) await expect(instructor.field(name)).toHaveValue(value);
    await expect(page.getByRole("img", { name: "Dot" })).toHaveJSProperty("naturalWidth", 1);
    expect((await instructor.export("Markdown")).buffer.toString()).toBe(markdown.buffer.toString());
  }
});
