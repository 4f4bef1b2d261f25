import type { Draft } from "../../engine/types";

/** What each part of the editor is given. */
export interface Editing {
  draft: Draft;
  edit: (change: Partial<Draft>) => void;
}
