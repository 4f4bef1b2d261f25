import type { ComponentChildren, JSX } from "preact";

/** A share drawn around its figure. Decoration only: say the same in text beside it. */
export function Ring({ share, children }: { share: number; children: ComponentChildren }): JSX.Element {
  return (
    <div class="ring" aria-hidden="true">
      <svg viewBox="0 0 40 40" aria-hidden="true">
        <circle class="ring-track" cx="20" cy="20" r="18" />
        {share > 0 && (
          <circle class="ring-value" cx="20" cy="20" r="18" pathLength="100" stroke-dasharray={`${share * 100} 100`} />
        )}
      </svg>
      <span>{children}</span>
    </div>
  );
}
