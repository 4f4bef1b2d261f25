import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon, type IconName } from "../../ui/Icon";
import { PlainText } from "../../ui/text/PlainText";
import type { Entry } from "../course/entries";
import { excerpt } from "../course/excerpt";
import { t } from "../messages";
import { useVirtualRows } from "./use-virtual-rows";

const PAGE = 10;
const MOVES: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: PAGE,
  PageUp: -PAGE,
  End: Infinity,
  Home: -Infinity,
};
const ICONS: Record<State, IconName> = { ready: "check", warned: "warning", needs_model_answer: "pen", flawed: "pen" };

type State = Entry["readiness"] | "warned";

const stateOf = ({ readiness, warnings }: Entry): State =>
  readiness === "ready" && warnings.length > 0 ? "warned" : readiness;

export function StateLabel({ entry }: { entry: Entry }): JSX.Element {
  const state = stateOf(entry);
  return (
    <span class="state" data-readiness={state}>
      <Icon name={ICONS[state]} />
      {t(`state.${state}`)}
    </span>
  );
}

interface Props {
  entries: Entry[];
  /** A position in `entries`. */
  selected: number;
  onSelect: (entry: Entry) => void;
  /** She wants to work on the entry, not just to pass over it. */
  onOpen: (entry: Entry, by: "pointer" | "keyboard") => void;
}

export function QuestionList({ entries, selected, onSelect, onOpen }: Props): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualRows(scroller, entries.length, selected);
  const isLaidOut = (rows.scrollRect?.height ?? 0) > 0;
  useLayoutEffect(() => {
    if (isLaidOut && selected >= 0) rows.scrollToIndex(selected);
  }, [rows, selected, isLaidOut]);

  const press = (event: KeyboardEvent): void => {
    const move = event.key === "Enter" ? 0 : MOVES[event.key];
    const entry = move === undefined ? undefined : entries[Math.max(0, Math.min(entries.length - 1, selected + move))];
    if (!entry) return;
    event.preventDefault();
    if (move === 0) onOpen(entry, "keyboard");
    else onSelect(entry);
  };
  return (
    <div
      ref={scroller}
      class="question-list"
      role="listbox"
      tabIndex={0}
      aria-label={t("nav.questions")}
      aria-activedescendant={isLaidOut && selected >= 0 ? `question-${selected}` : undefined}
      onKeyDown={press}
    >
      <div style={{ height: `${rows.getTotalSize()}px` }} />
      {rows.getVirtualItems().map(({ index, start, size }) => {
        const entry = entries[index] as Entry;
        return (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and takes the keys.
          <div
            key={entry.key}
            id={`question-${index}`}
            role="option"
            aria-selected={index === selected}
            aria-posinset={index + 1}
            aria-setsize={entries.length}
            style={{ top: `${start}px`, height: `${size}px` }}
            onClick={() => onOpen(entry, "pointer")}
          >
            <p>
              <PlainText text={excerpt(entry.draft.question) || t("questions.blank")} />
            </p>
            <small>
              <StateLabel entry={entry} /> <bdi>{entry.draft.topic}</bdi>
            </small>
          </div>
        );
      })}
    </div>
  );
}
