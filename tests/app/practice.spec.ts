import { join } from "node:path";
import { HALF, MIRROR, OTHER_HALF, RIGHT, SEASONS, WHALES } from "../support/course.ts";
import { expect, test } from "../support/scenario.ts";
import { isModelFile } from "../support/server.ts";
import { buildSiteFrom, ROOT } from "../support/sites.ts";

test("a student picks a topic and is marked in English and German, with no network request", async ({
  student,
  page,
  host,
  address,
  context,
}) => {
  await student.open(address);
  await student.waitForMarker();
  await student.waitUntilStored();
  const seenByBrowser: string[] = [];
  context.on("request", (request) => seenByBrowser.push(request.url()));
  host.requests.length = 0;

  await page.getByLabel("What to practise").selectOption({ label: WHALES.topic });
  await expect(student.question).toHaveText(WHALES.question);
  await student.answer(RIGHT);
  await expect(student.grade).toHaveAttribute("data-verdict", "correct");
  await expect(student.grade).toHaveAttribute("data-points", "2");
  await expect(page.locator(".key-points [data-status=covered]")).toHaveCount(2);
  await expect(page.locator(".marked-answer")).toHaveText(RIGHT);
  await expect(page.locator(".marked-answer mark.supports").first()).toBeVisible();
  await expect(page.locator(".model-answer")).toContainText("They feed their young on milk");
  await expect(page.locator("[aria-live]")).toContainText("2 of 2 points");

  await page.getByLabel("What to practise").selectOption({ label: SEASONS.topic });
  await expect(student.question).toHaveText(SEASONS.question);
  await student.answer(
    "Die Erdachse ist geneigt, und dadurch fällt das Licht der Sonne im Lauf des Jahres verschieden steil ein.",
  );
  await expect(student.grade).toHaveAttribute("data-points", "2");

  await page.getByLabel("What to practise").selectOption({ label: MIRROR.topic });
  await expect(student.question).toHaveText(MIRROR.question);
  await student.answer("Mirrors are made in factories.");
  await expect(student.grade).toHaveAttribute("data-points", "0");

  expect(seenByBrowser).toEqual([]);
  // The browser itself checks for a new version some time after a page has loaded.
  expect(host.requests.filter((path) => !/\/(sw|course-files)\.js$/.test(path))).toEqual([]);
});

test("a first visit to the demo transfers at most 40 MB", async ({ student, host }) => {
  await student.open(host.publish(buildSiteFrom(join(ROOT, "examples/demo.csv"))));
  await student.waitForMarker();
  await student.waitUntilStored();
  const bytes = host.sent.reduce((sum, file) => sum + file.bytes, 0);
  console.log(`First visit: ${(bytes / 1e6).toFixed(2)} MB`);
  expect(bytes).toBeLessThanOrEqual(40e6);
});

test("an incomplete answer gets a hint and a second try, and the first try is what counts", async ({
  student,
  page,
  address,
}) => {
  await student.open(address);
  await student.pick(WHALES.question);
  await student.answer(HALF);
  await student.waitForMarker();
  await expect(student.grade).toHaveAttribute("data-verdict", "incomplete");
  await expect(page.getByRole("heading", { name: "One key point is still open." })).toBeVisible();
  await expect(page.getByText("How does a calf start its life?")).toBeVisible();
  await expect(page.getByText("milk")).toHaveCount(0);
  await expect(student.button("Show solution")).toBeVisible();

  await student.box.fill(OTHER_HALF);
  await page.reload();
  await expect(page.getByLabel("Add to your answer")).toHaveValue(OTHER_HALF);
  await student.button("Check again").click();
  await student.waitForMarker();
  await expect(student.grade).toHaveAttribute("data-points", "2");
  await page.getByRole("radio", { name: "First try" }).check();
  await expect(student.grade).toHaveAttribute("data-points", "1");
  const { attempts, drafts } = await student.backup();
  expect(attempts.map((attempt) => attempt.review.share)).toEqual([0.5]);
  expect(drafts).toEqual([]);
});

test("a student overrules a key point and exports the dispute", async ({ student, page, address }) => {
  await student.open(address);
  await student.waitForMarker();
  await student.pick(WHALES.question);
  await student.answer(HALF);
  await student.button("Show solution").click();
  await page.getByLabel("Mark for key point 2").selectOption("Covered");
  await expect(student.grade).toHaveAttribute("data-points", "2");
  await expect(student.grade).toHaveAttribute("data-verdict", "correct");

  const rows = (await student.download("Export disputed answers")).trim().split("\n");
  expect(rows.map((row) => JSON.parse(row))).toEqual([
    {
      format: 1,
      question_id: expect.any(String),
      question: WHALES.question,
      references: [expect.stringContaining("They feed their young on milk")],
      answer: HALF,
      max_points: 2,
      model_points: 1,
      student_points: 2,
      key_points: [
        { text: expect.stringContaining("lungs"), model_status: "covered", student_status: "covered" },
        { text: expect.stringContaining("milk"), model_status: "missing", student_status: "covered" },
      ],
    },
  ]);
  expect((await student.backup()).attempts.map((attempt) => attempt.review.share)).toEqual([1]);

  await student.goTo("Practise");
  await page.getByLabel("Mark for key point 2").selectOption("Missing");
  await expect(student.grade).toHaveAttribute("data-points", "1");
  await student.goTo("Settings");
  await student.button("Export disputed answers").click();
  await expect(page.locator(".notice", { hasText: "You have not changed any" })).toBeVisible();
});

test("an answer in a language that the site lacks is unsure, and the solution shows at once", async ({
  student,
  page,
  address,
}) => {
  await student.open(address);
  await student.waitForMarker();
  await student.pick(WHALES.question);
  await student.answer(
    "Parce que les baleines respirent avec des poumons et qu'elles nourrissent leurs petits avec du lait.",
  );
  await expect(student.grade).toContainText("Unsure: compare with the model answer");
  await expect(student.grade).toContainText("no vocabulary for the language");
  await expect(page.locator(".model-answer")).toBeVisible();
});

test("the page says which backend is in use and why, and a setting forces either", async ({
  student,
  page,
  address,
}) => {
  await student.open(`${address}?backend=cpu`);
  await student.waitForMarker();
  await expect(student.marker).toHaveText("Marker on CPU");
  await student.goTo("Settings");
  await expect(page.getByText("You chose the CPU.")).toBeVisible();

  await page.getByRole("radio", { name: "WebGPU" }).check();
  await student.waitForMarker();
  // Which of the two depends on the computer that runs this.
  await expect(page.getByText(/runs on your graphics chip|This browser offers no WebGPU/)).toBeVisible();
  await student.open(`${address}#settings`);
  await expect(page.getByRole("radio", { name: "WebGPU" })).toBeChecked();
});

test("an empty answer gets 0 without the model", async ({ selfMarker, host }) => {
  await selfMarker.answer("  ");
  await expect(selfMarker.grade).toHaveAttribute("data-points", "0");
  expect(host.requests.filter(isModelFile)).toEqual([]);
});

test("an answer over 20,000 characters is refused and its text is kept", async ({ selfMarker, page }) => {
  const long = "word ".repeat(4001);
  await selfMarker.answer(long);
  await expect(page.getByRole("alert")).toContainText("at most 20,000 characters");
  await expect(selfMarker.grade).toHaveCount(0);
  await page.reload();
  await expect(selfMarker.box).toHaveValue(long);
});

test("there is still something to practise when nothing is due on the night before the exam", async ({
  selfMarker,
  page,
}) => {
  await selfMarker.goTo("Progress");
  await page.getByLabel("Exam date").fill(new Date(Date.now() + 86_400_000).toLocaleDateString("sv"));
  await expect(page.getByText("Tomorrow.")).toBeVisible();
  await selfMarker.goTo("Practise");
  const asked: string[] = [];
  for (let round = 0; round < 5; round += 1) {
    await expect(selfMarker.box).toBeVisible();
    asked.push(await selfMarker.question.innerText());
    await selfMarker.answerAndMark("my answer");
    await selfMarker.button("Next question").click();
  }
  expect(new Set(asked.slice(0, 3)).size).toBe(3);
  expect(asked.filter((question, at) => question === asked[at - 1])).toEqual([]);
});

test("progress shows mastery, missed key points and earlier answers", async ({ selfMarker, page }) => {
  for (const answer of ["first attempt", "second attempt"]) {
    await selfMarker.pick(WHALES.question);
    await selfMarker.answerAndMark(answer);
  }
  await selfMarker.goTo("Progress");
  await expect(page.getByText("1 of 3 practised")).toBeVisible();
  await expect(page.getByRole("img", { name: /Mastery went from/ })).toBeVisible();
  await expect(page.getByRole("button", { name: /Animals/ })).toContainText(/[1-9]\d%/);
  await page.getByRole("link", { name: /milk.*missed in 2 of 2 tries/ }).click();
  await expect(page.locator(".marked-answer")).toHaveText(["second attempt", "first attempt"]);
  await selfMarker.goTo("Progress");
  await page.getByRole("button", { name: /Weather/ }).click();
  await expect(selfMarker.question).toHaveText(MIRROR.question);
});
