import type { Page } from "@playwright/test";
import { moodleAnswer, moodleText, moodleXml, unzip } from "./files.ts";
import { expect, test } from "./scenario.ts";

async function expectInert(page: Page): Promise<void> {
  await expect(
    page.locator("main").locator("script, iframe, object, style, [onerror], [onload], a[href^='javascript' i]"),
  ).toHaveCount(0);
  expect(await page.evaluate("window.ran")).toBeUndefined();
}

test("HTML, Markdown and SVG from a bank run no script and load nothing, in the studio or on the site", async ({
  instructor,
  student,
  page,
  host,
  otherHost,
}) => {
  const remote = otherHost.publish("", "/remote/");
  const html = `<script>window.ran = 1</script><img src="${remote}a.png" onerror="window.ran = 2">
      <iframe src="${remote}frame"></iframe><style>@import "${remote}a.css";</style><a href="javascript:window.ran = 3">link</a>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40" onload="window.ran = 4">
      <script>window.ran = 5</script><image href="${remote}b.png" width="9" height="9"/><circle r="9"/></svg>`;
  const markdown = `${html} ![far](${remote}c.png) [click](javascript:window.ran=6) \\(\\href{javascript:window.ran=7}{x}\\)`;
  const withFile = `${moodleText(`Name the shape. ${html}<img alt="Shape" src="@@PLUGINFILE@@/shape.svg">`)}
      <file name="shape.svg" path="/" encoding="base64">${Buffer.from(svg).toString("base64")}</file>`;
  await instructor.import(
    moodleXml("<img src=x onerror=ran=8>.xml", [["shortanswer", withFile, moodleAnswer("circle")]]),
  );
  await expect(page.getByRole("img", { name: "Shape" })).toHaveJSProperty("naturalWidth", 40);

  await instructor.field("Question").fill(`${await instructor.field("Question").inputValue()}\n\n${markdown}`);
  for (const name of ["Topic", "Model answer"]) await instructor.field(name).fill(markdown);
  await expect(page.locator(".preview")).toContainText("<script>window.ran = 1</script>");
  await expect(page.locator(".preview")).toContainText("Image not available: far");
  await expectInert(page);

  await instructor.goTo("Publish");
  const address = host.publish(unzip(await instructor.download("Download the website")));
  await student.open(address);
  const shape = page.getByRole("img", { name: "Shape" });
  await expect(shape).toHaveJSProperty("naturalWidth", 40);
  await expectInert(page);

  // In a tab of its own, an SVG is a document of the site's origin, and no policy restrains it.
  await page.goto(new URL((await shape.getAttribute("src")) ?? "", address).href);
  await expect(page.locator("svg")).toBeVisible();
  expect(await page.evaluate("window.ran")).toBeUndefined();
  expect(otherHost.requests).toEqual([]);
});
