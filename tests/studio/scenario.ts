import { test as base } from "../support/scenario.ts";
import { Host } from "../support/server.ts";
import { Instructor, publishStudio } from "./instructor.ts";

export { expect } from "../support/scenario.ts";

interface Fixtures {
  /** At the studio's start screen. */
  instructor: Instructor;
  /** Another origin than the studio's, so that a site there finds nothing cached. */
  otherHost: Host;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  otherHost: async ({}, use) => {
    const host = await new Host().start();
    await use(host);
    await host.stop();
  },
  instructor: async ({ page, host }, use) => {
    await page.goto(publishStudio(host));
    await use(new Instructor(page));
  },
});
