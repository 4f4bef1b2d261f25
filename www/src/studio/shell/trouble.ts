import { type Signal, signal } from "@preact/signals";

/** What last went wrong, shown above the screen until she dismisses it or moves on. */
export const trouble: Signal<{ what: string; why?: string } | undefined> = signal();

export function reportTrouble(what: string, error?: unknown): void {
  trouble.value = { what, why: error instanceof Error ? error.message : undefined };
}

export function clearTrouble(): void {
  trouble.value = undefined;
}

addEventListener("hashchange", clearTrouble);

/** Runs `work`, and reports its failure as `what`. */
export async function attempt(what: string, work: () => Promise<void>): Promise<void> {
  clearTrouble();
  try {
    await work();
  } catch (error) {
    reportTrouble(what, error);
  }
}
