import { computed, type Signal, signal } from "@preact/signals";

export const LOCALES = ["en", "de"] as const;
export type Locale = (typeof LOCALES)[number];

/** Components that look up a message follow this signal. */
export const locale: Signal<Locale> = signal("en");

/** Plural forms are chosen by the value named `count`. */
type Message = string | { one: string; other: string };
export type Lookup<Key> = (key: Key, values?: Record<string, string | number>) => string;

/** English defines the keys, so a message missing from another language is a type error. */
export function createLookup<English extends Record<string, Message>>(
  files: { en: English } & Record<Locale, Record<keyof English, Message>>,
): Lookup<keyof English> {
  return (key, values = {}) => {
    const message: Message = files[locale.value][key];
    const text = typeof message === "string" ? message : message[values.count === 1 ? "one" : "other"];
    return text.replace(/\{(\w+)\}/g, (placeholder: string, name: string) => {
      const value = values[name] ?? placeholder;
      return typeof value === "number" ? formatNumber(value) : value;
    });
  };
}

/** The first of these language tags that the interface speaks. */
export function bestLocale(tags: readonly string[]): Locale {
  return tags.flatMap((tag) => LOCALES.filter((known) => known === tag.split("-")[0]))[0] ?? "en";
}

/** The interface language as the browser's region writes it: 2 Jan or Jan 2. */
function regional(): string {
  return (
    navigator.languages.find((tag) => /^[a-z]{2}-[A-Z]{2}$/.test(tag) && tag.startsWith(locale.value)) ?? locale.value
  );
}

/** Making an Intl formatter costs far more than using one, so each is made once per language. */
function formatter(make: (tag: string) => { format(value: number): string }): (value: number) => string {
  const made = computed(() => make(regional()));
  return (value) => made.value.format(value);
}

export const formatNumber = formatter((tag) => new Intl.NumberFormat(tag, { maximumFractionDigits: 2 }));
export const formatPercent = formatter((tag) => new Intl.NumberFormat(tag, { style: "percent" }));
export const formatDay = formatter((tag) => new Intl.DateTimeFormat(tag, { day: "numeric", month: "short" }));
export const formatMoment = formatter(
  (tag) => new Intl.DateTimeFormat(tag, { dateStyle: "medium", timeStyle: "short" }),
);

export function formatMegabytes(bytes: number): string {
  return `${formatNumber(Math.round(bytes / 1e5) / 10)}\u00a0MB`;
}
