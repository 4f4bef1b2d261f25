import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { MIRROR, WHALES } from "../support/course.ts";
import { expect, test } from "../support/scenario.ts";
import type { Host } from "../support/server.ts";
import { buildSite, editSite, ROOT, tempFolder } from "../support/sites.ts";
import { onMobileData } from "../support/student.ts";

/** Opens the course in a frame of an LMS that runs scorm-again and notes every call and its error code. */
async function launch(page: Page, host: Host, { scorm = true, revision = 1 }): Promise<void> {
  const site = editSite(buildSite([MIRROR, WHALES]), (bank) => Object.assign(bank, { scorm }));
  const content = host.publish(site, `/pluginfile.php/42/mod_scorm/content/${revision}/`);
  const lms = tempFolder();
  copyFileSync(join(ROOT, "node_modules/scorm-again/dist/scorm12.min.js"), join(lms, "scorm12.js"));
  writeFileSync(
    join(lms, "index.html"),
    `<!doctype html><script src="scorm12.js"></script><script>
      window.API = new Scorm12API({ logLevel: 5 });
      window.calls = [];
      for (const name of ["LMSInitialize", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
        const real = API[name].bind(API);
        API[name] = (...values) => {
          const result = real(...values);
          calls.push({ name, values, error: API.LMSGetLastError() });
          return result;
        };
      }
    </script><iframe src="${content}index.html" width="900" height="700"></iframe>`,
  );
  await page.goto(host.publish(lms, "/lms/"));
}

async function practiseOne(page: Page): Promise<void> {
  const frame = page.frameLocator("iframe");
  await frame.getByRole("textbox").fill("a private answer");
  for (const name of ["Check answer", "Save my marks", "Next question"])
    await frame.getByRole("button", { name }).click();
}

const status = (page: Page): Promise<string> => page.evaluate("API.cmi.core.lesson_status");
const calls = (page: Page): Promise<{ name: string; values: string[]; error: string }[]> => page.evaluate("calls");

test.beforeEach(({ context }) => onMobileData(context));

test("an LMS learns of completion, and nothing of answers or points, across a new upload", async ({ page, host }) => {
  await launch(page, host, { revision: 1 });
  await practiseOne(page);
  await expect.poll(() => status(page)).toBe("incomplete");

  await launch(page, host, { revision: 2 });
  await practiseOne(page);
  await expect.poll(() => status(page)).toBe("completed");
  await page.locator("iframe").evaluate((frame) => frame.setAttribute("src", "about:blank"));
  await expect.poll(async () => (await calls(page)).at(-1)?.name).toBe("LMSFinish");

  const made = await calls(page);
  expect(made.filter(({ error }) => error !== "0")).toEqual([]);
  expect(JSON.stringify(made)).not.toMatch(/private|score|interactions/);
  const resume: string = await page.evaluate("API.cmi.suspend_data");
  expect(JSON.parse(resume)).toEqual({ format: 1, practised: 2, questions: 2 });
  expect(resume.length).toBeLessThan(4096);
});

test("a plain site in a frame leaves the LMS alone", async ({ page, host }) => {
  await launch(page, host, { scorm: false });
  await practiseOne(page);
  expect(await calls(page)).toEqual([]);
});
