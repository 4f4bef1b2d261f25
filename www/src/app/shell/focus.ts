/** Moves to a question that has just appeared. The focus goes before the answer box, so it is read out first. */
export function focusQuestion(sheet: HTMLElement): void {
  sheet.querySelector<HTMLElement>(".question")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}
