import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../messages";

interface Props<Item> {
  items: Item[];
  step: number;
  children: (shown: Item[]) => ComponentChildren;
}

/** The start of a list that may be very long, and a button for more. */
export function Paged<Item>({ items, step, children }: Props<Item>): JSX.Element {
  const [limit, setLimit] = useState(step);
  return (
    <>
      {children(items.slice(0, limit))}
      {items.length > limit && (
        <button type="button" class="button small more" onClick={() => setLimit(limit * 2)}>
          {t("showMore", { count: items.length - limit })}
        </button>
      )}
    </>
  );
}
