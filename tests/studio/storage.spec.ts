import { randomBytes } from "node:crypto";
import { BANK } from "./class-answers.ts";
import { csv, textInside } from "./files.ts";
import { Instructor } from "./instructor.ts";
import { expect, test } from "./scenario.ts";

test("what she types is there after a reload, until she deletes the course", async ({ instructor, page }) => {
  await instructor.import(csv("Science.csv", BANK));
  await instructor.field("Course title").fill("Nature");
  await instructor.open("mirror");
  await instructor.field("Model answer").clear();
  await page.keyboard.type("Vapour condenses on it.");
  await page.reload();
  await expect(instructor.field("Model answer")).toHaveValue("Vapour condenses on it.");
  await expect(instructor.tally).toHaveText("2 ready");

  await instructor.goTo("All courses");
  await instructor.button("Delete “Nature”").click();
  await instructor.button("Delete").click();
  await expect(page.getByText("Your courses")).toBeHidden();
  await page.goBack();
  await expect(instructor.alert).toContainText("It is not stored in this browser.");
});

test("a full store is reported, her work can still be downloaded, and it is saved once there is room", async ({
  instructor,
  page,
  context,
}) => {
  const session = await context.newCDPSession(page);
  const { origin } = new URL(page.url());
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  // Random, since the browser compresses what it stores.
  const padding = Array.from({ length: 200 }, (_, at) => [
    "Filler",
    `What is code ${at}?`,
    randomBytes(500).toString("hex"),
  ]);
  await instructor.import(csv("Science.csv", [...BANK, ...padding]));
  await instructor.field("Question").fill("Why is a whale no fish?");
  await expect(instructor.alert).toContainText("this browser’s storage is full");
  await expect(page.locator("[data-saved]")).toHaveText("Not saved");
  expect(textInside(await instructor.download("Download a copy"))).toContain("Why is a whale no fish?");

  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await instructor.field("Topic").fill("Sea life");
  await instructor.waitUntilSaved();
  await expect(instructor.alert).toBeHidden();
  await page.reload();
  await expect(instructor.field("Question")).toHaveValue("Why is a whale no fish?");
  await expect(instructor.tally).toHaveText("202 ready");
});

test("a course opened in a second tab closes in the first, so that neither overwrites the other", async ({
  instructor,
  page,
  context,
}) => {
  await instructor.import(csv("Science.csv", BANK));
  await instructor.field("Topic").fill("Sea life");
  const second = new Instructor(await context.newPage());
  await second.page.goto(page.url());
  await expect(second.field("Topic")).toHaveValue("Sea life");
  await expect(instructor.alert).toContainText("Another tab has taken over this course");

  await second.field("Topic").fill("Mammals");
  await second.waitUntilSaved();
  await page.getByRole("link", { name: "Science" }).click();
  await expect(instructor.field("Topic")).toHaveValue("Mammals");
});

test("a course stored in the first format opens, and one from a later studio is left alone", async ({
  instructor,
  page,
}) => {
  await instructor.import(csv("Science.csv", BANK));
  await page.evaluate(async () => {
    const opening = indexedDB.open("rehearse-studio");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const writing = opening.result.transaction(["courses", "parts"], "readwrite");
    const blank = { place: "", id: "", topic: "", context: "", hint: "", explanation: "", suggestion: "" };
    const draft = {
      ...blank,
      question: "Why?",
      model_answers: ["Because."],
      wrong_answers: [],
      options: [],
      multiple: false,
    };
    for (const format of [1, 99]) {
      const course = `Format ${format}`;
      writing.objectStore("courses").put({ format, id: course, title: course, questions: 1, changed_at: 0 });
      writing.objectStore("parts").put({ course, name: "drafts/0", value: [{ key: 0, draft }] });
    }
    await new Promise((resolve) => writing.addEventListener("complete", resolve));
  });
  await instructor.goTo("All courses");
  await page.getByRole("link", { name: "Format 99" }).click();
  await expect(instructor.alert).toContainText("A newer version of the studio saved it.");
  await page.getByRole("link", { name: "Format 1" }).click();
  await expect(instructor.field("Model answer")).toHaveValue("Because.");
});
