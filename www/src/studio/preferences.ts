import { effect, type Signal, signal } from "@preact/signals";
import { bestLocale, type Locale, locale } from "../ui/i18n";

const KEY = "rehearse-studio:preferences";

export interface Preferences {
  locale?: Locale;
  theme?: "light" | "dark";
}

function stored(): Preferences {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

export const preferences: Signal<Preferences> = signal(stored());

export function setPreferences(change: Preferences): void {
  preferences.value = { ...preferences.value, ...change };
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences.value));
  } catch {
    // Full or blocked: the choice lasts for this visit.
  }
}

export function applyPreferences(): void {
  effect(() => {
    locale.value = bestLocale([preferences.value.locale ?? "", ...navigator.languages]);
    document.documentElement.lang = locale.peek();
    document.documentElement.dataset.theme = preferences.value.theme ?? "auto";
  });
}
