// `npm run build`
import { assemble } from "./assemble.ts";
import { run } from "./run.ts";
import { setUpBuilding } from "./toolchain.ts";
import { buildWasm } from "./wasm.ts";

setUpBuilding();
run("cargo", ["build", "--release", "--locked", "--target-dir", "target"]);
buildWasm();
assemble();
