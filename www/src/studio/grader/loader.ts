import { type Signal, signal } from "@preact/signals";
import { type BackendSetting, type DownloadProgress, Grader } from "../../engine";
import { MODEL_URL } from "../engine";

/** Present while the grader loads. */
export const graderDownload: Signal<DownloadProgress | undefined> = signal();

const asked = new URLSearchParams(location.search).get("backend");
const backend: BackendSetting = asked === "cpu" || asked === "webgpu" ? asked : "auto";

let loaded: { languages: string; grader: Grader } | undefined;
let lastUse: Promise<unknown> = Promise.resolve();

async function load(languages: string[]): Promise<Grader> {
  const wanted = languages.toSorted().join();
  if (loaded?.languages === wanted) return loaded.grader;
  loaded?.grader.close();
  loaded = undefined;
  const onProgress = (progress: DownloadProgress): void => {
    graderDownload.value = progress;
  };
  try {
    onProgress({ loaded: 0, total: 0 });
    loaded = { languages: wanted, grader: await Grader.load({ modelUrl: MODEL_URL, backend, languages, onProgress }) };
    return loaded.grader;
  } finally {
    graderDownload.value = undefined;
  }
}

/** Uses run one after another, so that a change of languages never closes a grader that is at work. */
export function withGrader<Result>(languages: string[], use: (grader: Grader) => Promise<Result>): Promise<Result> {
  const result = lastUse.then(async () => use(await load(languages)));
  lastUse = result.catch(() => undefined);
  return result;
}
