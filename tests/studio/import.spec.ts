import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SEASONS, WHALES } from "../support/course.ts";
import { tempFolder } from "../support/sites.ts";
import { BANK } from "./class-answers.ts";
import { csv, moodleAnswer, moodleText, moodleXml, textInside, upload } from "./files.ts";
import { expect, test } from "./scenario.ts";

const MORE = csv("More.csv", [
  ["Frage", "Musterlösung"],
  [SEASONS.question, SEASONS.answer],
]);

test("a Moodle export is counted, and a note to markers is published only if she accepts it", async ({
  instructor,
  page,
}) => {
  const note = (text: string): string => `<graderinfo format="html">${moodleText(text)}</graderinfo>`;
  await instructor.import(
    moodleXml("quiz.xml", [
      ["shortanswer", moodleText("What is the capital of Peru?"), moodleAnswer("Lima")],
      ["essay", moodleText(WHALES.question), note("They breathe air and give milk.")],
      ["essay", moodleText("Why is the sky blue?"), note("Be lenient with the second group.")],
      ["ddmarker", moodleText("Drag the markers onto the map.")],
    ]),
  );
  await expect(instructor.tally).toHaveText("1 ready, 2 need a model answer, 1 skipped");
  await page.getByText("What was skipped, and why").click();
  await expect(page.locator(".reasons tbody td")).toHaveText([/4/, /ddmarker|drag/i]);

  await instructor.button("Fill the gaps").click();
  await instructor.button("Use as the model answer").click();
  await instructor.button("Cancel").click();
  await expect(instructor.field("Model answer")).toBeEmpty();
  await instructor.button("Use as the model answer").click();
  await instructor.button("Yes, use it").click();
  await expect(instructor.field("Model answer")).toHaveValue("They breathe air and give milk.");
  await instructor.button("Next").click();
  await instructor.field("Model answer").fill("Air scatters blue light most.");
  await expect(instructor.tally).toHaveText("3 ready, 1 skipped");

  await instructor.goTo("Publish");
  const published = textInside(await instructor.download("Download the website"));
  expect(published).toContain("They breathe air and give milk.");
  expect(published).not.toContain("lenient");
});

test("she is asked what pasted columns hold when that is unclear", async ({ instructor }) => {
  await instructor.button("Paste text").click();
  await instructor
    .field("Questions and model answers")
    .fill(
      "Vapour condenses.\tLook up.\tExplain rain.\tWeather\nTo find a mate.\tThink of spring.\tExplain birdsong.\tAnimals",
    );
  await instructor.button("Import").click();
  await expect(instructor.dialog).toContainText("What is in each column?");
  await expect(instructor.button("Import")).toBeDisabled();
  for (const [at, label] of ["Model answer", "Leave out", "Question", "Topic"].entries()) {
    await instructor.field(`Column ${at + 1}`).selectOption({ label });
  }
  await instructor.button("Import").click();
  await expect(instructor.tally).toHaveText("2 ready");
  await expect(instructor.field("Question")).toHaveValue("Explain rain.");
  await expect(instructor.field("Model answer")).toHaveValue("Vapour condenses.");
  await expect(instructor.field("Topic")).toHaveValue("Weather");
});

test("a second import changes her work only as she chooses", async ({ instructor, page }) => {
  await instructor.import(csv("Science.csv", BANK));
  await instructor.field("Question").fill("Why is a whale no fish?");
  await instructor.drop(MORE);
  await instructor.button("Cancel").click();
  await expect(instructor.tally).toHaveText("2 ready");

  await instructor.drop(MORE);
  await instructor.button("Add them to this course").click();
  await expect(instructor.questions).toHaveText([/no fish/, /mirror/, /Jahreszeiten/]);

  await instructor.drop(MORE);
  await instructor.button("Make a separate course").click();
  await expect(instructor.questions).toHaveText([/Jahreszeiten/]);
  await instructor.goTo("All courses");
  await page.getByRole("link", { name: "Science 3 questions" }).click();

  await expect(instructor.tally).toHaveText("3 ready");
  await instructor.drop(MORE);
  await instructor.button("Replace this course’s questions").click();
  await instructor.waitUntilSaved();
  await page.reload();
  await expect(instructor.questions).toHaveText([/Jahreszeiten/]);
  await expect(instructor.field("Course title")).toHaveValue("Science");
});

test("a file over 200 MB is refused unread, and one that yields nothing says why", async ({ instructor, page }) => {
  const huge = join(tempFolder(), "huge.csv");
  writeFileSync(huge, "");
  truncateSync(huge, 201_000_000);
  await page.evaluate("File.prototype.arrayBuffer = () => { throw new Error('It was read') }; 0");
  await instructor.choose("Choose a file", huge);
  await expect(instructor.alert).toContainText("The file has 201 MB, and the limit is 200 MB.");
  await page.reload();

  await instructor.drop(upload("broken.xlsx", "PK\x03\x04 and no more"));
  await expect(instructor.alert).toContainText("“broken.xlsx” could not be read.");

  await instructor.drop(moodleXml("quiz.xml", [["ddmarker", moodleText("Drag the markers onto the map.")]]));
  await expect(instructor.dialog).toContainText("No questions could be imported");
  await expect(instructor.dialog.getByRole("cell")).toHaveText([/1/, /ddmarker|drag/i]);
});

test("the demo course opens with every question ready", async ({ instructor }) => {
  await instructor.button("Try the demo course").click();
  await expect(instructor.tally).toHaveText(/^\d\d ready$/);
});
