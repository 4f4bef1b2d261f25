import type { Question } from "../../www/src/engine/types.ts";
import { WHALES } from "../support/course.ts";
import { expect, test } from "../support/scenario.ts";
import { buildSite, editSite } from "../support/sites.ts";
import { onMobileData } from "../support/student.ts";

function siteWith(change: Partial<Question>): string {
  return editSite(buildSite([WHALES]), ({ questions }) => Object.assign(questions[0] ?? {}, change));
}

test("script and outside content in a bank or an answer stay inert text", async ({ student, page, context, host }) => {
  await onMobileData(context);
  const outside = host.publish(buildSite([WHALES]), "/outside/");
  const markup = `<script>document.title = "ran"</script> <img src="${outside}icon.svg" onerror="document.title = 'ran'">`;
  const text = [
    `What does this do? ${markup}`,
    `<iframe src="${outside}"></iframe><style>body { display: none }</style>`,
    `![tracker](${outside}icon.svg) ![sneaky](media/../../../outside/icon.svg) [click](javascript:alert(1))`,
    `\\(\\href{javascript:alert(1)}{x}\\) \\(\\includegraphics{${outside}icon.svg}\\) \\(y\\)`,
  ].join("\n\n");
  await student.open(host.publish(siteWith({ text, topic: markup, explanation: markup })));
  await expect(student.question.locator("math").last()).toBeVisible();
  await expect(student.question).toContainText('<script>document.title = "ran"</script>');
  await expect(student.question).toContainText("Image not available: tracker");
  await student.answerAndMark(markup);
  await expect(page.locator(".marked-answer")).toHaveText(markup);
  await expect(page.locator("main").locator("script, img, iframe, style, [href^=javascript], [onerror]")).toHaveCount(
    0,
  );
  expect(await page.title()).not.toBe("ran");
  expect(host.requests.filter((path) => path.startsWith("/outside/"))).toEqual([]);
});

test("Markdown and maths are typeset, and money and broken formulas stay readable", async ({
  student,
  context,
  host,
}) => {
  await onMobileData(context);
  const text =
    "**Solve** \\(a_1 * b_2 < c_1 * d\\) for H<sub>2</sub>O at $5 or $6.\n\n$$\\begin{pmatrix}1 & 2\\\\3 & 4\\end{pmatrix}$$\n\n\\(\\broken{\\)";
  await student.open(host.publish(siteWith({ text })));
  await expect(student.question.locator("math")).toHaveCount(2);
  await expect(student.question.locator("mtd")).toHaveCount(4);
  await expect(student.question.locator("strong, sub, em")).toHaveText(["Solve", "2"]);
  await expect(student.question).toContainText("at $5 or $6.");
  await expect(student.question).toContainText("\\(\\broken{\\)");
});

test("a choice question is marked without the model and shows the instructor's feedback", async ({
  student,
  page,
  context,
  host,
}) => {
  await onMobileData(context);
  const options = [
    { text: "Lungs", correct: true },
    { text: "Gills", correct: false, feedback: "Those belong to fish." },
    { text: "Milk", correct: true },
  ];
  await student.open(host.publish(siteWith({ solution: { type: "choice", options, multiple: true } })));
  await page.getByLabel("Gills").check();
  await student.button("Check answer").click();
  await expect(student.grade).toHaveAttribute("data-points", "0");
  await expect(page.getByText("Those belong to fish.")).toBeVisible();
  await student.button("Next question").click();
  await page.getByLabel("Milk").check();
  await page.getByLabel("Lungs").check();
  await student.button("Check answer").click();
  await expect(student.grade).toHaveAttribute("data-points", "2");
});

test("sub-questions get a box each", async ({ student, page, context, host }) => {
  await onMobileData(context);
  const row = {
    topic: "Animals",
    question: "a) How do whales breathe? b) What do their calves drink?",
    answer: "a) They breathe with lungs. (1 point) b) The calves drink milk. (1 point)",
  };
  await student.open(host.publish(buildSite([row])));
  await page.getByLabel("Your answer to a)").fill("Through a blowhole");
  await page.getByLabel("Your answer to b)").fill("Something warm");
  await student.button("Check answer").click();
  expect(await page.locator(".marked-answer").innerText()).toBe("a) Through a blowhole\nb) Something warm");
});

test("Enter makes a new line, and never submits during composition", async ({ selfMarker, page, context }) => {
  await selfMarker.box.fill("one");
  await selfMarker.box.press("Enter");
  const keyboard = await context.newCDPSession(page);
  await keyboard.send("Input.imeSetComposition", { text: "くじら", selectionStart: 3, selectionEnd: 3 });
  await selfMarker.box.dispatchEvent("keydown", { key: "Enter", ctrlKey: true, isComposing: true });
  await keyboard.send("Input.insertText", { text: "鯨" });
  await expect(selfMarker.box).toHaveValue("one\n鯨");
  await selfMarker.box.press("Control+Enter");
  expect(await page.locator(".marked-answer").innerText()).toBe("one\n鯨");
});

test("Arabic mixed with Latin text reads in order, highlights included", async ({ student, page, host }) => {
  const row = { topic: "Animals", question: "كيف تتنفس الحيتان (whales)؟", answer: "Whales breathe air with lungs." };
  const site = buildSite([row], ["--languages", "ar,en"]);
  await student.open(host.publish(site));
  await expect(student.question.locator("p")).toHaveCSS("direction", "rtl");
  await student.waitForMarker();
  const answer = "الحيتان they breathe air with their lungs الهواء";
  await student.answer(answer);
  const marked = page.locator(".marked-answer");
  await expect(marked).toHaveText(answer);
  await expect(marked.locator("mark").first()).toBeVisible();

  const leftToRight = await marked.evaluate((root) => {
    const words: [number, string][] = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      for (const { 0: word, index } of (node.textContent ?? "").matchAll(/\S+/g)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        words.push([range.getBoundingClientRect().left, word]);
      }
    }
    return words.sort(([a], [b]) => a - b).map(([, word]) => word);
  });
  expect(leftToRight).toEqual(["الهواء", "they", "breathe", "air", "with", "their", "lungs", "الحيتان"]);
});

test.describe("in a German browser", () => {
  test.use({ locale: "de-DE" });

  test("the interface is German until the student chooses English", async ({ selfMarker, page }) => {
    await expect(page.locator("html")).toHaveAttribute("lang", "de");
    await expect(selfMarker.button("Antwort prüfen")).toBeVisible();
    await page.getByRole("link", { name: "Einstellungen" }).click();
    await page.getByRole("radio", { name: "English" }).check();
    await page.reload();
    await expect(page.getByRole("heading", { name: "Settings" })).toBeVisible();
    await expect(page.locator("html")).toHaveAttribute("lang", "en");
  });
});
