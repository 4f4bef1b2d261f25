// The npm tarball, installed outside the checkout.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { Host } from "../support/server.ts";
import { ROOT, tempFolder } from "../support/sites.ts";

test("the package builds a site, grades a file, and runs the manual's example in another page", async ({ page }) => {
  const project = tempFolder();
  const run = (command: string, ...args: string[]) => execFileSync(command, args, { cwd: project, encoding: "utf8" });
  writeFileSync(join(project, "package.json"), "{}");
  // Everything is built already.
  const tarball = run("npm", "pack", ROOT, "--ignore-scripts", "--silent").trim().split("\n").at(-1);
  run("npm", "install", "--no-audit", `./${tarball}`);

  writeFileSync(
    join(project, "a.jsonl"),
    JSON.stringify({ question: "Half of 5?", references: ["2.5"], answer: "2,5" }),
  );
  expect(JSON.parse(run("npx", "rehearse", "grade", "a.jsonl", "--json")).points).toBe(1);
  run("npx", "rehearse", "build", "a.jsonl", "--out", "site");
  expect(existsSync(join(project, "site/model/manifest.json"))).toBe(true);

  writeFileSync(
    join(project, "typed.ts"),
    'import type { Grade } from "rehearse";\nexport const n = (g: Grade): number => g.points;',
  );
  run(
    join(ROOT, "node_modules/.bin/tsc"),
    "--noEmit",
    "--strict",
    "--skipLibCheck",
    "--module",
    "preserve",
    "typed.ts",
  );

  const example = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/library.md"), "utf8"))?.[1];
  writeFileSync(join(project, "index.html"), `<!doctype html><body><script type="module">${example}</script>`);
  const host = await new Host().start();
  await page.goto(host.publish(project));
  await expect(page.locator("body")).toHaveText("3 of 3");
  await host.stop();
});
