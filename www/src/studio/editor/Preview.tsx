import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Course } from "../../engine/types";
import { t } from "../../ui/messages";
import { renderMarkdown } from "../../ui/text/markdown";
import { typeset } from "../../ui/text/maths";
import { pictureAddress } from "./pictures";

const missingPicture = (): HTMLElement =>
  Object.assign(document.createElement("span"), { className: "image-missing", textContent: t("imageMissing") });

/** Markdown as students will see it, with its pictures taken from the course and not from the host. */
export function Preview({ text, media }: { text: string; media?: Course["media"] }): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!root.current) return;
    const nodes = renderMarkdown(text);
    // Before the nodes join the page, when they would start to load.
    for (const image of nodes instanceof DocumentFragment ? nodes.querySelectorAll("img") : []) {
      const name = image.getAttribute("src") ?? "";
      const bytes = media?.[name];
      if (bytes) image.src = pictureAddress(name, bytes);
      else image.replaceWith(missingPicture());
    }
    root.current.replaceChildren(nodes);
    void typeset(root.current);
  }, [text, media]);
  return <div ref={root} class="rich-text" />;
}
