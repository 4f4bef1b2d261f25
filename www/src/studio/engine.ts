import { type Studio, startStudio } from "../engine/studio";

export const MODEL_URL = "model/";
export const APP_URL = "app/";

let started: Promise<Studio> | undefined;

/** The worker that holds every rule. A start that failed is tried again at the next call. */
export function studio(): Promise<Studio> {
  started ??= startStudio().catch((error: unknown) => {
    started = undefined;
    throw error;
  });
  return started;
}
