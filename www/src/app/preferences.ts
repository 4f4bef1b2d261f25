import { type Signal, signal } from "@preact/signals";
import type { BackendSetting, Selection } from "../engine";
import type { Locale } from "../ui/i18n";
import { readLocal, writeLocal } from "./storage/local";

export interface Preferences {
  format: 1;
  locale?: Locale;
  theme: "auto" | "light" | "dark";
  backend: BackendSetting;
  selection: Selection;
  /** A local date, as YYYY-MM-DD. */
  exam_date?: string;
  backup_advice_seen?: boolean;
}

const DEFAULTS: Preferences = { format: 1, theme: "auto", backend: "auto", selection: { by: "due" } };

function stored(): Preferences | undefined {
  const found = readLocal<Preferences>("preferences");
  return found?.format === DEFAULTS.format ? { ...DEFAULTS, ...found } : undefined;
}

export const preferences: Signal<Preferences> = signal(stored() ?? DEFAULTS);

export function setPreferences(change: Partial<Preferences>): void {
  preferences.value = { ...preferences.value, ...change };
  // Only the change is laid over what is stored, which another tab may have written.
  writeLocal("preferences", { ...(stored() ?? preferences.value), ...change });
}
