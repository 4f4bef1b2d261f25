import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type BrowserContext, expect, type Locator, type Page } from "@playwright/test";
import type { Backup } from "../../www/src/app/storage/backup-format.ts";
import { tempFolder } from "./sites.ts";

const MODEL_TIMEOUT_MS = 90_000;

/** The app then asks before downloading the model, which also keeps scenarios that need none fast. */
export async function onMobileData(context: BrowserContext): Promise<void> {
  await context.addInitScript('Object.defineProperty(navigator, "connection", { value: { type: "cellular" } })');
}

/** What a student does in one tab. */
export class Student {
  readonly page: Page;
  readonly question: Locator;
  readonly box: Locator;
  readonly grade: Locator;
  readonly marker: Locator;

  constructor(page: Page) {
    this.page = page;
    this.question = page.locator(".question-text");
    this.box = page.getByRole("textbox");
    this.grade = page.locator("[data-verdict]");
    this.marker = page.locator("[data-model]");
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async open(address: string): Promise<this> {
    await this.page.goto(address);
    await expect(this.marker).toBeVisible();
    return this;
  }

  async waitForMarker(): Promise<void> {
    await expect(this.marker).toHaveAttribute("data-model", "ready", { timeout: MODEL_TIMEOUT_MS });
  }

  async waitUntilStored(): Promise<void> {
    await expect(this.marker).toHaveAttribute("data-offline", "true");
  }

  async goTo(screen: "Practise" | "Mock exam" | "Progress" | "Settings"): Promise<void> {
    await this.page.getByRole("navigation").getByRole("link", { name: screen }).click();
  }

  /** Opens a question's earlier answers, by the start of its text. */
  async lookUp(question: string): Promise<void> {
    await this.goTo("Progress");
    await this.page.getByRole("searchbox").fill(question);
    await this.page.getByRole("link", { name: question }).last().click();
  }

  async pick(question: string): Promise<void> {
    await this.lookUp(question);
    await this.button("Practise this question").click();
    await expect(this.page.locator("[data-step]")).toContainText(question);
  }

  async answer(text: string): Promise<void> {
    await this.box.fill(text);
    await this.button("Check answer").click();
  }

  /** Answers without a marker, and gives herself the first key point. */
  async answerAndMark(text: string): Promise<void> {
    await this.answer(text);
    await this.page.getByRole("radio", { name: "Covered" }).first().check();
    await this.button("Save my marks").click();
    await expect(this.grade).toBeVisible();
  }

  async download(button: string): Promise<string> {
    await this.goTo("Settings");
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(button).last().click()]);
    return readFile(await file.path(), "utf8");
  }

  async backup(): Promise<Backup> {
    return JSON.parse(await this.download("Download a backup"));
  }

  /** The first try of every attempt that the app holds, sorted. */
  async storedAnswers(): Promise<string[]> {
    return (await this.backup()).attempts.map((attempt) => attempt.first.answer).sort();
  }

  async restore(content: string): Promise<void> {
    await this.goTo("Settings");
    const [picker] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.button("Restore a backup").click(),
    ]);
    const file = join(tempFolder(), "backup.json");
    await writeFile(file, content);
    await picker.setFiles(file);
  }

  /** Kills the page's process: no handler runs, as when a phone runs out of memory. */
  async kill(): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    const crashed = this.page.waitForEvent("crash");
    session.send("Page.crash").catch(() => undefined);
    await crashed;
    await this.page.close();
  }
}
