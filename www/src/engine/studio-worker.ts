import { expose } from "comlink";
import studioUrl from "../../wasm/studio.bin?url";
import { instantiate } from "./instantiate";

export type StudioModule = typeof import("../../wasm/studio.js");

const module: Promise<StudioModule> = instantiate(import("../../wasm/studio.js"), studioUrl);

addEventListener("unhandledrejection", (event) => reportError(event.reason));

export type StudioCall = (name: keyof StudioModule, args: unknown[]) => Promise<unknown>;
const call: StudioCall = async (name, args) => Reflect.apply((await module)[name], undefined, args);
expose(call);
