import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import type { Host } from "../support/server.ts";
import { ROOT } from "../support/sites.ts";
import { type Upload, upload } from "./files.ts";

export const GRADER_TIMEOUT_MS = 90_000;

/** Serves what `npm run build` made from a sub-path, as GitHub Pages does, and gives the studio's address. */
export function publishStudio(host: Host): string {
  return `${host.publish(join(ROOT, "dist"), "/someone/rehearse/")}studio/`;
}

/** What an instructor does in one tab. */
export class Instructor {
  readonly page: Page;
  readonly tally: Locator;
  readonly list: Locator;
  readonly questions: Locator;
  readonly dialog: Locator;
  readonly alert: Locator;

  constructor(page: Page) {
    this.page = page;
    this.tally = page.locator(".summary .tally");
    this.list = page.getByRole("listbox");
    this.questions = this.list.getByRole("option");
    this.dialog = page.getByRole("dialog");
    this.alert = page.getByRole("alert");
  }

  /** By its whole name, or on a card by its first line. */
  button(name: string): Locator {
    const card = this.page.locator(".option-card", { has: this.page.getByText(name, { exact: true }) });
    return this.page.getByRole("button", { name, exact: true }).or(card).last();
  }

  field(name: string): Locator {
    return this.page.getByLabel(name, { exact: true });
  }

  async goTo(screen: "All courses" | "Questions" | "Publish" | "Review marks"): Promise<void> {
    await this.page.getByRole("banner").getByRole("link", { name: screen }).click();
  }

  /** Picks files in the browser's dialog, which `button` opens. */
  async choose(button: string, files: Upload | Upload[] | string): Promise<void> {
    const [picker] = await Promise.all([this.page.waitForEvent("filechooser"), this.button(button).click()]);
    await picker.setFiles(files);
  }

  /** Makes a course of a file, from the start screen. */
  async import(file: Upload): Promise<void> {
    await this.choose("Choose a file", file);
    await expect(this.tally).toBeVisible();
  }

  async drop({ name, buffer }: Upload): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
        return transfer;
      },
      { name, bytes: [...buffer] },
    );
    for (const type of ["dragenter", "dragover", "drop"]) await this.page.dispatchEvent("main", type, { dataTransfer });
  }

  async download(button: string): Promise<Upload> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    return upload(file.suggestedFilename(), await readFile(await file.path()));
  }

  async export(format: "Excel spreadsheet" | "Markdown"): Promise<Upload> {
    await this.button("Export").click();
    return this.download(format);
  }

  async open(question: string): Promise<void> {
    await this.questions.filter({ hasText: question }).click();
    await expect(this.field("Question")).toHaveValue(new RegExp(question));
  }

  /** Gives the points. */
  async tryAnswer(answer: string): Promise<number> {
    await this.field("Try an answer").fill(answer);
    await this.button("Grade it").click();
    await expect(this.page.locator(".try blockquote")).toHaveText(answer, { timeout: GRADER_TIMEOUT_MS });
    return Number(await this.page.locator(".try .grade").getAttribute("data-points"));
  }

  async waitUntilSaved(): Promise<void> {
    await expect(this.page.locator("[data-saved]")).toHaveText("Saved");
  }

  async waitForReview(): Promise<void> {
    await expect(this.page.getByRole("group", { name: "Findings" })).toBeVisible({ timeout: GRADER_TIMEOUT_MS });
  }

  /** Shows one of the review's lists, and gives its items. */
  async findings(list: string): Promise<Locator> {
    await this.page.getByRole("radio", { name: list }).check();
    return this.page.locator(".items > li");
  }
}
