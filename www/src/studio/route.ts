import { type Signal, signal } from "@preact/signals";

const SCREENS = ["start", "questions", "publish", "review"] as const;
export type Screen = (typeof SCREENS)[number];

export interface Route {
  screen: Screen;
  course?: string;
  /** The key of the question in the editor. A narrow window shows the list without it. */
  question?: number;
}

/** Routes live in the fragment, so a reload returns to the same question and the host needs no rules. */
export function href({ screen, course, question }: Route): string {
  if (course === undefined) return `#${screen}`;
  return `#${screen}?${new URLSearchParams({ course, ...(question !== undefined && { question: String(question) }) })}`;
}

function current(): Route {
  const [name, query] = location.hash.slice(1).split("?");
  const values = new URLSearchParams(query);
  const [course, question] = [values.get("course"), values.get("question")];
  const screen = SCREENS.find((known) => known === name) ?? "start";
  if (screen === "start" || course === null) return { screen: "start" };
  return { screen, course, question: question === null ? undefined : Number(question) };
}

export const route: Signal<Route> = signal(current());

export function go(next: Route): void {
  location.hash = href(next);
  route.value = next;
}

/** As `go`, for moves too small to be steps of the Back button. */
export function replaceRoute(next: Route): void {
  route.value = next;
  try {
    history.replaceState(null, "", href(next));
  } catch {
    // Safari refuses more than ten a second, which a held arrow key exceeds.
  }
}

addEventListener("hashchange", () => {
  route.value = current();
});
