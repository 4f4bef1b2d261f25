import { test as base, expect } from "@playwright/test";
import { COURSE } from "./course.ts";
import { Host } from "./server.ts";
import { buildSite } from "./sites.ts";
import { onMobileData, Student } from "./student.ts";

interface Fixtures {
  /** A new port, and so a new origin, for every scenario. */
  host: Host;
  /** Where the small course is published. */
  address: string;
  /** In a blank tab. */
  student: Student;
  /** In the small course, without the model. */
  selfMarker: Student;
}

export const test = base.extend<Fixtures>({
  // Every scenario also checks that no page throws or breaks its content security policy.
  context: async ({ context }, use) => {
    const errors: string[] = [];
    context.on("weberror", (error) => errors.push(String(error.error())));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) errors.push(message.text());
    });
    await use(context);
    expect(errors).toEqual([]);
  },
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  host: async ({}, use) => {
    const host = await new Host().start();
    await use(host);
    await host.stop();
  },
  address: ({ host }, use) => use(host.publish(buildSite(COURSE))),
  student: ({ page }, use) => use(new Student(page)),
  selfMarker: async ({ context, student, address }, use) => {
    await onMobileData(context);
    await use(await student.open(address));
  },
});

export { expect };
