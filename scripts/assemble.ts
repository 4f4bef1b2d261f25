// Bundles the pages and the library, and lays out dist/: the demo course, with the studio under studio/.
import { copyFileSync, cpSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { ROOT, run } from "./run.ts";

export const REHEARSE: string = join(ROOT, "target", "release", "rehearse");

export function assemble(): void {
  const [app, dist] = [join(ROOT, "www", "dist"), join(ROOT, "dist")];
  for (const page of ["www", "www/studio", "www/library"]) run("npx", ["vite", "build", page, "--logLevel", "warn"]);
  run("npx", ["tsc", "--project", "www/library"]);

  rmSync(dist, { recursive: true, force: true });
  run(REHEARSE, ["build", "examples/demo.csv", "--title", "Rehearse demo", "--out", dist], {
    env: { REHEARSE_HOME: ROOT },
  });
  cpSync(join(ROOT, "www", "studio", "dist"), join(dist, "studio"), { recursive: true });
  cpSync(join(ROOT, "models"), join(dist, "studio", "model"), { recursive: true });
  cpSync(app, join(dist, "studio", "app"), { recursive: true });
  const files = readdirSync(app, { recursive: true, encoding: "utf8" }).filter((path) =>
    statSync(join(app, path)).isFile(),
  );
  writeFileSync(join(dist, "studio", "app", "files.txt"), files.join("\n").replaceAll(sep, "/"));

  // What the npm package carries besides the model and the app.
  const lib = join(ROOT, "lib");
  mkdirSync(join(lib, "types", "wasm"), { recursive: true });
  for (const name of ["simd", "studio", "webgpu"]) {
    copyFileSync(join(ROOT, "www", "wasm", `${name}.d.ts`), join(lib, "types", "wasm", `${name}.d.ts`));
  }
  copyFileSync(REHEARSE, join(lib, "rehearse"));
}
