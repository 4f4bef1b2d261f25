import { readFileSync } from "node:fs";
import { COURSE, MIRROR, RIGHT, WHALES } from "../support/course.ts";
import { expect, test } from "../support/scenario.ts";
import { onMobileData, Student } from "../support/student.ts";

/** Written by the first version of the app. It must never change: every later version has to read it. */
const BACKUP_V1 = readFileSync(new URL("fixtures/backup-v1.json", import.meta.url), "utf8");

test("killing the page 20 times while typing and grading loses no draft or attempt", async ({ context, address }) => {
  test.setTimeout(300_000);
  const reopen = async (): Promise<Student> => new Student(await context.newPage()).open(address);
  const submitted: string[] = [];
  let student = await reopen();
  await student.waitForMarker();
  await student.pick(WHALES.question);

  for (let round = 0; round < 10; round += 1) {
    const text = `${RIGHT} ${"Truly. ".repeat(round)}That is all.`;
    await student.box.fill(text.slice(0, -6));
    await student.box.pressSequentially(text.slice(-6));
    await student.kill();
    student = await reopen();
    await expect(student.box).toHaveValue(text);

    await student.waitForMarker();
    await student.button("Check answer").click();
    // From at once, through the model's run, to just after the grade is shown.
    if (round < 8) await student.page.waitForTimeout(round * round * 10);
    else await expect(student.grade).toBeVisible();
    await student.kill();
    student = await reopen();
    const { attempts, drafts } = await student.backup();
    const asAttempt = attempts.filter((attempt) => attempt.first.answer === text).length;
    const asDraft = drafts.filter((draft) => draft.boxes[0] === text).length;
    expect(asAttempt + asDraft).toBe(1);
    if (round >= 8) expect(asAttempt).toBe(1);
    if (asAttempt) submitted.push(text);
    await student.waitForMarker();
    await student.pick(WHALES.question);
    if (await student.button("Show solution").isVisible()) {
      await student.button("Show solution").click();
      await student.pick(WHALES.question);
    }
  }
  expect(await student.storedAnswers()).toEqual(submitted.sort());
});

test("two tabs on one question keep both drafts and both attempts", async ({ selfMarker, context, address }) => {
  const other = await new Student(await context.newPage()).open(address);
  await selfMarker.pick(WHALES.question);
  await other.pick(WHALES.question);
  await other.box.fill("from the second tab");
  await selfMarker.answerAndMark("from the first tab");
  await expect(other.page.getByText(/1 of 3 practised|1 due/)).toBeVisible();

  await other.page.reload();
  await expect(other.box).toHaveValue("from the second tab");
  await other.answerAndMark("from the second tab");
  expect(await selfMarker.storedAnswers()).toEqual(["from the first tab", "from the second tab"]);
});

test("a backup from the first version merges with what is on the device, once", async ({ selfMarker, page }) => {
  await selfMarker.pick(MIRROR.question);
  await selfMarker.answerAndMark("made on this device");
  await selfMarker.restore(BACKUP_V1);
  await expect(page.locator(".notice", { hasText: "4 answers were added" })).toBeVisible();
  await selfMarker.restore(BACKUP_V1);
  await expect(page.locator(".notice", { hasText: "0 answers were added" })).toBeVisible();

  await page.reload();
  expect(await selfMarker.storedAnswers()).toHaveLength(5);
  expect(await selfMarker.storedAnswers()).toContain("made on this device");
  expect(await selfMarker.download("Export disputed answers")).toContain('"student_status":"partial"');
  await selfMarker.lookUp(WHALES.question);
  await expect(page.getByText("They also feed their young on milk.")).toBeAttached();
  await selfMarker.goTo("Progress");
  await expect(page.getByLabel("Exam date")).toHaveValue("2030-06-14");
  await selfMarker.goTo("Mock exam");
  await page.getByRole("link", { name: /3 questions/ }).click();
  await expect(selfMarker.grade).toHaveCount(3);
});

test("a file that is not a sound backup of this course is refused and changes nothing", async ({
  selfMarker,
  page,
}) => {
  const backup = JSON.parse(BACKUP_V1);
  const foreign = backup.attempts.map((attempt: object) => ({ ...attempt, question_id: "elsewhere" }));
  const files: [string, string][] = [
    ["topic,question", "not a Rehearse backup"],
    [BACKUP_V1.slice(0, 500), "damaged"],
    [JSON.stringify({ ...backup, format: 2 }), "newer version"],
    [JSON.stringify({ ...backup, attempts: [...backup.attempts, { id: "half" }] }), "damaged"],
    [JSON.stringify({ ...backup, title: "Latin", attempts: foreign }), "another course, “Latin”"],
  ];
  for (const [content, reason] of files) {
    await selfMarker.restore(content);
    await expect(page.getByRole("alert")).toContainText(reason);
  }
  expect(await selfMarker.storedAnswers()).toEqual([]);
});

test("without storage the student is told, practises on and can still take a backup", async ({
  student,
  page,
  context,
  address,
}) => {
  await onMobileData(context);
  await page.addInitScript(() => {
    const refuse = (): never => {
      throw new DOMException("Denied", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get: refuse });
  });
  await student.open(address);
  await expect(page.getByRole("alert")).toContainText("does not let the course store anything");
  await student.answerAndMark("kept in memory");
  await student.button("Next question").click();
  await expect(student.box).toBeVisible();
  expect(await student.storedAnswers()).toEqual(["kept in memory"]);
});

test("with full storage the student is told, and her answers are stored once there is room", async ({
  selfMarker,
  page,
}) => {
  // Chromium checks a lowered quota only now and then, so the refusal is played by hand.
  const restore = await page.evaluateHandle(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("No room", "QuotaExceededError");
    };
    return () => Object.assign(IDBObjectStore.prototype, { put });
  });
  await selfMarker.answerAndMark("while full");
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await restore.evaluate((run) => void run());
  await selfMarker.button("Next question").click();
  await selfMarker.answerAndMark("with room again");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.reload();
  expect(await selfMarker.storedAnswers()).toEqual(["while full", "with room again"]);
});

test("persistent storage is requested, and a backup is offered when it is refused", async ({ selfMarker, page }) => {
  await page.evaluate(() => {
    navigator.storage.persist = async () => {
      document.body.dataset.asked = "yes";
      return false;
    };
  });
  for (const { question } of COURSE) {
    await selfMarker.pick(question);
    await selfMarker.answerAndMark("my answer");
  }
  await expect(page.locator("body")).toHaveAttribute("data-asked", "yes");
  await expect(page.getByText("Install the app or keep a backup")).toBeVisible();
  await expect(selfMarker.button("Download a backup")).toBeVisible();
});

test("one action deletes everything, in every tab", async ({ student, page, context, address }) => {
  await student.open(address);
  await student.waitForMarker();
  await student.waitUntilStored();
  await student.answer("An answer to forget.");
  await expect(student.grade).toBeVisible();
  const other = await new Student(await context.newPage()).open(address);
  await other.waitForMarker();
  await student.goTo("Settings");
  await page.getByRole("radio", { name: "Dark" }).check();
  await student.button("Delete everything").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete everything" }).click();
  for (const tab of [page, other.page]) await expect(tab.locator("h1")).toHaveText("Everything is deleted");
  const left = await page.evaluate(async () => [
    ...(await indexedDB.databases()).map(({ name }) => name),
    ...(await caches.keys()),
    ...Object.keys(localStorage),
    ...(await navigator.serviceWorker.getRegistrations()).map(({ scope }) => scope),
  ]);
  expect(left).toEqual([]);
});
