import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { MATHS, typeset } from "./maths";

const AROUND_MATHS = new RegExp(`(${MATHS.source})`);

function formula(source: string): HTMLElement {
  return Object.assign(document.createElement("span"), { className: "maths", textContent: source });
}

/** Text without markup that may hold maths, as model answers and key points do. */
export function PlainText({ text }: { text: string }): JSX.Element {
  const root = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!root.current) return;
    root.current.replaceChildren(...text.split(AROUND_MATHS).map((piece, at) => (at % 2 ? formula(piece) : piece)));
    void typeset(root.current);
  }, [text]);
  return <span ref={root} class="user-text" dir="auto" />;
}
