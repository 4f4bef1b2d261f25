import type { JSX } from "preact";

/** A share as a horizontal bar. Decoration only: give the figure in text beside it. */
export function Bar({ share }: { share: number }): JSX.Element {
  return (
    <span class="bar" aria-hidden="true">
      <span style={{ width: `${share * 100}%` }} />
    </span>
  );
}
