import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { renderMarkdown } from "./markdown";
import { typeset } from "./maths";

interface Props {
  text: string;
  class?: string;
  /** Links cannot nest, so inside one the text's own are reduced to their words. */
  inLink?: boolean;
}

/** An instructor's Markdown, with maths and the course's images. */
export function RichText({ text, class: name = "", inLink }: Props): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!root.current) return;
    root.current.replaceChildren(renderMarkdown(text));
    if (inLink) for (const link of root.current.querySelectorAll("a")) link.replaceWith(...link.childNodes);
    void typeset(root.current);
  }, [text, inLink]);
  return <div ref={root} class={`rich-text ${name}`} />;
}
