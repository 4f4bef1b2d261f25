import { type Signal, signal } from "@preact/signals";

const SCREENS = ["practice", "exam", "progress", "question", "settings"] as const;
export type Screen = (typeof SCREENS)[number];

export interface Route {
  screen: Screen;
  /** Of a question or a mock exam. */
  id?: string;
}

/** Routes live in the fragment, so the site needs no server rules. */
export function href(screen: Screen, id?: string): string {
  return id === undefined ? `#${screen}` : `#${screen}?${new URLSearchParams({ id })}`;
}

function current(): Route {
  const [name, query] = location.hash.slice(1).split("?");
  return {
    screen: SCREENS.find((screen) => screen === name) ?? "practice",
    id: new URLSearchParams(query).get("id") ?? undefined,
  };
}

export const route: Signal<Route> = signal(current());

export function go(screen: Screen, id?: string): void {
  location.hash = href(screen, id);
}

addEventListener("hashchange", () => {
  route.value = current();
});
