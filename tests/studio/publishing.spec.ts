import { copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MIRROR, RIGHT, WHALES } from "../support/course.ts";
import { ROOT, readBank, tempFolder } from "../support/sites.ts";
import { BANK } from "./class-answers.ts";
import { csv, unzip, xlsx } from "./files.ts";
import { expect, test } from "./scenario.ts";

const sizesIn = (folder: string): number[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => statSync(join(folder, name)).size);

test("she drops an XLSX, fixes a question and downloads a site on which a student gets a grade", async ({
  instructor,
  student,
  page,
  context,
  otherHost,
}) => {
  const origins = new Set<string>();
  context.on("request", (request) => origins.add(new URL(request.url()).origin));
  await instructor.drop(
    await xlsx("Science.xlsx", [["Question", "Model answer"], [MIRROR.question, MIRROR.answer], [WHALES.question]]),
  );
  await expect(instructor.tally).toHaveText("1 ready, 1 needs a model answer");

  await instructor.button("Fill the gaps").click();
  await expect(instructor.field("Model answer")).toBeFocused();
  await page.keyboard.insertText(WHALES.answer);
  await expect(instructor.tally).toHaveText("2 ready");

  await page.getByRole("link", { name: "Go on to publish" }).click();
  await expect(page.getByRole("checkbox", { checked: true })).toHaveAccessibleName(/^English/);
  const promised = Number(/([\d.]+)\sMB/.exec(await page.locator(".download-size").innerText())?.[1]) * 1e6;
  const zip = await instructor.download("Download the website");
  expect(zip.name).toBe("Science.zip");
  const site = unzip(zip);
  expect(Math.max(...sizesIn(site))).toBeLessThanOrEqual(20 * 2 ** 20);
  expect([...origins]).toEqual([new URL(page.url()).origin]);

  await student.open(`${otherHost.publish(site, "/any/sub/path/")}?backend=cpu`);
  await student.waitForMarker();
  await student.pick(WHALES.question);
  await student.answer(RIGHT);
  await expect(student.grade).toHaveAttribute("data-verdict", "correct");
  await expect(student.grade).toHaveAttribute("data-points", "2");

  const fetched = new Map(otherHost.sent.map(({ path, bytes }) => [path, bytes]));
  const downloaded = [...fetched.values()].reduce((total, bytes) => total + bytes);
  expect(Math.abs(promised / downloaded - 1)).toBeLessThan(0.1);
});

test("the SCORM package, with the languages that she chose, reports completion to scorm-again", async ({
  instructor,
  page,
  host,
}) => {
  await instructor.import(csv("Science.csv", BANK.slice(0, 2)));
  await instructor.goTo("Publish");
  await expect(page.getByRole("checkbox", { name: "English" })).toBeDisabled();
  await page.getByText("More languages").click();
  await page.getByRole("checkbox", { name: "German" }).check();

  const content = unzip(await instructor.download("Download the SCORM package"));
  expect(readBank(content).languages).toEqual(["en", "de"]);
  const manifest = readFileSync(join(content, "imsmanifest.xml"), "utf8");
  const launch = await page.evaluate(
    (xml) => new DOMParser().parseFromString(xml, "text/xml").querySelector("resource")?.getAttribute("href"),
    manifest,
  );
  const lms = tempFolder();
  copyFileSync(join(ROOT, "node_modules/scorm-again/dist/scorm12.min.js"), join(lms, "scorm12.js"));
  writeFileSync(
    join(lms, "index.html"),
    `<!doctype html><script src="scorm12.js"></script><script>window.API = new Scorm12API({ logLevel: 5 })</script>
    <iframe src="${host.publish(content, "/lms/content/")}${launch}" width="900" height="700"></iframe>`,
  );
  await page.goto(host.publish(lms, "/lms/"));
  const frame = page.frameLocator("iframe");
  await frame.getByRole("textbox").fill(RIGHT);
  await frame.getByRole("button", { name: "Check answer" }).click();
  await expect(frame.locator("[data-verdict]")).toHaveAttribute("data-verdict", "correct");
  await expect.poll(() => page.evaluate("API.cmi.core.lesson_status")).toBe("completed");
  expect(await page.evaluate("API.LMSGetLastError()")).toBe("0");
});
