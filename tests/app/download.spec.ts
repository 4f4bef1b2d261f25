import { COURSE, RIGHT, WHALES } from "../support/course.ts";
import { expect, test } from "../support/scenario.ts";
import { isModelFile } from "../support/server.ts";
import { buildSite } from "../support/sites.ts";
import { Student } from "../support/student.ts";

test("the first question shows while the model downloads, and the student can mark herself", async ({
  student,
  page,
  host,
  address,
}) => {
  const { promise: released, resolve: release } = Promise.withResolvers<void>();
  host.fault = (path, body, response) => {
    if (!isModelFile(path) || body.length < 1e6) return false;
    response.setHeader("Content-Length", body.length).write(body.subarray(0, 900_000));
    void released.then(() => response.end(body.subarray(900_000)));
    return true;
  };
  await student.open(address);
  await expect(student.question).toBeVisible();
  await expect(page.getByText(/Downloading the marker.*[1-9][\d.]*\sMB of [\d.]+\sMB/)).toBeVisible();

  await student.pick(WHALES.question);
  await student.answer(RIGHT);
  await student.button("Mark it myself").click();
  await page.getByRole("radio", { name: "Covered" }).first().check();
  await student.button("Save my marks").click();
  await expect(student.grade).toContainText("1 of 2 points · marked by you");

  await student.pick(WHALES.question);
  await student.answer(RIGHT);
  await expect(page.getByText("The marker is still loading")).toBeVisible();
  release();
  await student.waitForMarker();
  await expect(student.grade).toHaveAttribute("data-points", "2");
  expect(await student.storedAnswers()).toEqual([RIGHT, RIGHT]);
});

test("on mobile data the download states its size and waits for a yes", async ({ selfMarker, page, host }) => {
  await expect(page.getByText(/The marker is a download of \d\d(\.\d)?\sMB/)).toBeVisible();
  await selfMarker.waitUntilStored();
  expect(host.requests.filter(isModelFile)).toEqual([]);
  await selfMarker.button("Download the marker").click();
  await selfMarker.waitForMarker();
  await page.reload();
  await selfMarker.waitForMarker();
});

test("a download cut at several points finishes without fetching a completed file again", async ({
  student,
  page,
  host,
  address,
}) => {
  // Each attempt gets one more file whole; the connection then breaks inside every other.
  let whole = 0;
  let share = 0;
  host.fault = (path, body, response) => {
    if (!isModelFile(path) || whole-- > 0) return false;
    const sendPart = (): unknown =>
      response
        .setHeader("Content-Length", body.length)
        .write(body.subarray(0, body.length * share), () => response.destroy());
    // The whole file needs time to arrive, if several are fetched at once.
    setTimeout(sendPart, 1000);
    return true;
  };
  await student.open(address);
  for (const [files, cutAt] of [
    [1, 0.5],
    [1, 0.95],
  ] as const) {
    await expect(page.getByRole("alert")).toContainText("download was interrupted");
    [whole, share] = [files, cutAt];
    await student.button("Try again").click();
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
  await expect(page.getByRole("alert")).toContainText("download was interrupted");
  const completed = host.sent.map(({ path }) => path).filter(isModelFile);
  expect(completed).toHaveLength(2);

  host.fault = undefined;
  host.requests.length = 0;
  await page.reload();
  await student.waitForMarker();
  expect(host.requests.filter((path) => completed.includes(path))).toEqual([]);
  const sent = host.sent.map(({ path }) => path).filter(isModelFile);
  expect(sent).toEqual([...new Set(sent)]);
});

for (const outcome of ["ready", "failed"]) {
  test(`progress that is reported late leaves a marker ${outcome}`, async ({ student, page, host, address }) => {
    // Progress reports are the only calls that a worker makes to the page.
    await page.addInitScript(`
      self.heldReports = [];
      const listen = MessagePort.prototype.addEventListener;
      MessagePort.prototype.addEventListener = function (type, listener) {
        listen.call(this, type, (event) =>
          event.data?.type === "APPLY" ? heldReports.push(() => listener(event)) : listener(event));
      };`);
    host.fault = (path, body, response) =>
      outcome === "failed" && isModelFile(path) && Boolean(response.end(body.subarray(1)));
    await student.open(address);
    await expect(student.marker).toHaveAttribute("data-model", outcome);
    expect(await page.evaluate("heldReports.map((deliver) => deliver()).length")).toBeGreaterThan(0);
    await student.goTo("Settings");
    expect(await student.marker.getAttribute("data-model")).toBe(outcome);
  });
}

const DAMAGE: Record<string, (body: Buffer) => Buffer> = {
  corrupt: (body) => Buffer.concat([body.subarray(0, 5000), Buffer.from("damage"), body.subarray(5006)]),
  truncated: (body) => body.subarray(0, body.length - 1000),
};

for (const [kind, damage] of Object.entries(DAMAGE)) {
  test(`a ${kind} model file gives a message and a retry, never a grade`, async ({ student, page, host, address }) => {
    host.fault = (path, body, response) =>
      isModelFile(path) && body.length > 1e6 && Boolean(response.end(damage(body)));
    await student.open(address);
    await expect(page.getByRole("alert")).toContainText(/arrived damaged|was interrupted/);
    await student.pick(WHALES.question);
    await student.answer(RIGHT);
    await expect(page.getByRole("heading", { name: "Mark it yourself" })).toBeVisible();
    await expect(student.grade).toHaveCount(0);

    host.fault = undefined;
    await student.button("Try again").click();
    await student.waitForMarker();
    await student.pick(WHALES.question);
    await expect(student.box).toHaveValue(RIGHT);
    await student.button("Check answer").click();
    await expect(student.grade).toHaveAttribute("data-points", "2");
  });
}

test("after the tab dies while loading the model, the next start offers self-marking", async ({
  student,
  context,
  host,
  address,
}) => {
  host.fault = isModelFile;
  await student.open(address);
  await expect.poll(() => host.requests.some(isModelFile)).toBe(true);
  await student.kill();
  host.fault = undefined;
  host.requests.length = 0;

  const again = await new Student(await context.newPage()).open(address);
  await expect(again.page.getByRole("alert")).toContainText("stopped while loading the marker");
  await again.answerAndMark("my answer");
  expect(host.requests.filter(isModelFile)).toEqual([]);
  await again.button("Try again").click();
  await again.waitForMarker();
});

test("a reload or a second tab during the download is not taken for a crash", async ({
  student,
  page,
  context,
  host,
  address,
}) => {
  host.fault = isModelFile;
  await student.open(address);
  await expect.poll(() => host.requests.some(isModelFile)).toBe(true);
  host.requests.length = 0;
  await page.reload();
  await expect.poll(() => host.requests.some(isModelFile)).toBe(true);
  const second = await new Student(await context.newPage()).open(address);
  await second.goTo("Settings");
  await expect(second.marker).toHaveAttribute("data-model", /starting|downloading/);
});

test("two courses on one origin share the model, and never progress or caches", async ({ student, context, host }) => {
  // One lies inside the other's folder, the hardest case for a service worker.
  const inner = host.publish(buildSite(COURSE), "/school/science/");
  const outer = host.publish(buildSite([WHALES]), "/school/");
  await student.open(inner);
  await student.waitForMarker();
  await student.waitUntilStored();
  await student.pick(WHALES.question);
  await student.answer(RIGHT);
  await expect(student.grade).toBeVisible();

  host.requests.length = 0;
  const other = await new Student(await context.newPage()).open(outer);
  await other.waitForMarker();
  await other.waitUntilStored();
  expect(host.requests.filter(isModelFile)).toEqual([]);
  await expect(other.page.getByText("0 of 1 practised")).toBeVisible();

  await other.goTo("Settings");
  await other.button("Delete everything").click();
  await other.page.getByRole("dialog").getByRole("button", { name: "Delete everything" }).click();
  await expect(other.page.getByRole("heading", { name: "Everything is deleted" })).toBeVisible();
  await host.stop();
  await student.page.reload();
  expect(await student.storedAnswers()).toEqual([RIGHT]);
});
