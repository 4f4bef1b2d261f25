import {
  defaultRangeExtractor,
  elementScroll,
  observeElementOffset,
  observeElementRect,
  type Range,
  Virtualizer,
  type VirtualizerOptions,
} from "@tanstack/virtual-core";
import type { RefObject } from "preact";
import { useCallback, useLayoutEffect, useState } from "preact/hooks";

const ROW_REMS = 5;

export type VirtualRows = Virtualizer<HTMLElement, HTMLElement>;

/** Rows of one height, of which only those in sight are drawn, and the `active` one for a screen reader's sake. */
export function useVirtualRows(scroller: RefObject<HTMLElement | null>, count: number, active: number): VirtualRows {
  const [, setDrawings] = useState(0);
  const [height] = useState(() => ROW_REMS * Number.parseFloat(getComputedStyle(document.documentElement).fontSize));
  const rangeExtractor = useCallback(
    (range: Range): number[] => {
      const inSight = defaultRangeExtractor(range);
      return active < 0 || inSight.includes(active) ? inSight : [...inSight, active].sort((a, b) => a - b);
    },
    [active],
  );
  const options: VirtualizerOptions<HTMLElement, HTMLElement> = {
    count,
    overscan: 4,
    getScrollElement: () => scroller.current,
    estimateSize: () => height,
    rangeExtractor,
    scrollToFn: elementScroll,
    observeElementRect,
    observeElementOffset,
    onChange: () => setDrawings((before) => before + 1),
  };
  const [rows] = useState(() => new Virtualizer(options));
  rows.setOptions(options);
  useLayoutEffect(() => rows._didMount(), [rows]);
  useLayoutEffect(() => rows._willUpdate());
  return rows;
}
