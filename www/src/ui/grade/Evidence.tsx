import type { JSX } from "preact";
import type { Segment } from "../../engine";
import { t } from "../messages";

function Piece({ segment: { text, mark, key_point } }: { segment: Segment }): JSX.Element {
  if (!mark) return <>{text}</>;
  const numbered = key_point !== undefined && (mark === "supports" || mark === "contradicts");
  const label = numbered ? t(`mark.${mark}`, { number: key_point + 1 }) : t(`legend.${mark}`);
  // CSS draws the number, so that copied text and the order of right-to-left text stay as written.
  return (
    <mark class={mark} data-number={numbered ? key_point + 1 : undefined} data-label={` (${label})`}>
      {text}
    </mark>
  );
}

export function Highlights({ segments }: { segments: Segment[] }): JSX.Element {
  return (
    <span class="user-text" dir="auto">
      {segments.map((segment, at) => (
        <Piece key={at} segment={segment} />
      ))}
    </span>
  );
}

/** Explains the kinds of highlight that occur in `segments`. */
export function Legend({ segments }: { segments: Segment[] }): JSX.Element | null {
  const marks = [...new Set(segments.flatMap((segment) => segment.mark ?? []))];
  if (marks.length === 0) return null;
  return (
    <p class="legend" aria-hidden="true">
      {marks.map((mark) => (
        <span key={mark}>
          <span class={`swatch ${mark}`}>abc</span> {t(`legend.${mark}`)}
        </span>
      ))}
    </p>
  );
}

/** An answer, with the words that earned or lost points highlighted. */
export function MarkedAnswer({ answer, evidence = [] }: { answer: string; evidence?: Segment[] }): JSX.Element {
  if (!answer.trim()) return <p class="muted">{t("noAnswer")}</p>;
  // Her words are shown whole even where a grade has no evidence for them.
  const segments = evidence.map(({ text }) => text).join("") === answer ? evidence : [{ text: answer }];
  return (
    <>
      <blockquote class="marked-answer">
        <Highlights segments={segments} />
      </blockquote>
      <Legend segments={segments} />
    </>
  );
}
