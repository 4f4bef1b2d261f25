import { RIGHT, WHALES } from "../support/course.ts";
import { expect, test } from "../support/scenario.ts";

test("a mock exam gives no feedback, survives a reload and ends in a printable review", async ({
  student,
  page,
  address,
}) => {
  await student.open(address);
  await student.waitForMarker();
  await student.goTo("Mock exam");
  await page.getByLabel("Animals").check();
  await page.getByLabel("Weather").check();
  await page.getByLabel("Minutes").fill("15");
  await student.button("Start the exam").click();
  await expect(page.getByText("0 of 2 answered")).toBeVisible();

  const answerHere = async (): Promise<string> => {
    const text = (await student.question.innerText()) === WHALES.question ? RIGHT : "Mirrors are made in factories.";
    await student.box.fill(text);
    return text;
  };
  await answerHere();
  await student.button("Next").click();
  await expect(student.box).toHaveValue("");
  const last = await answerHere();
  await expect(page.getByText("2 of 2 answered")).toBeVisible();
  await page.reload();
  await expect(student.box).toHaveValue(last);
  await expect(page.getByRole("timer")).toHaveText(/1[45]:\d\d/);
  await expect(page.locator("[data-verdict], .model-answer")).toHaveCount(0);

  await student.button("Finish").click();
  await page.getByRole("dialog").getByRole("button", { name: "Hand in" }).click();
  await student.waitForMarker();
  await expect(page.getByRole("heading", { name: "2 of 5 points" })).toBeVisible();
  await expect(page.locator("li.row", { hasText: "Animals" })).toContainText("2/2");
  await expect(page.locator("li.row", { hasText: "Weather" })).toContainText("0/3");

  await page.reload();
  await expect(student.grade).toHaveCount(2);
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("navigation")).toBeHidden();
  await expect(page.locator(".model-answer:visible")).toHaveCount(2);
  await page.emulateMedia({ media: "screen" });
  expect(await student.storedAnswers()).toEqual([RIGHT, "Mirrors are made in factories."]);
});

test("an exam is handed in when its time is up, and without the marker the student marks it", async ({
  selfMarker,
  page,
}) => {
  await selfMarker.goTo("Mock exam");
  await page.getByLabel("Animals").check();
  await selfMarker.button("Start the exam").click();
  await selfMarker.box.fill("Lungs, I think");
  await page.clock.setFixedTime(Date.now() + 31 * 60_000);

  await expect(page.getByText("One answer is not marked yet")).toBeVisible();
  await expect(page.locator(".marked-answer")).toHaveText("Lungs, I think");
  await page.getByRole("radio", { name: "Covered" }).first().check();
  await selfMarker.button("Save my marks").click();
  await expect(page.getByRole("heading", { name: "1 of 2 points" })).toBeVisible();
});
