import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { KeyPoint, ModelAnswer } from "../../engine/types";
import { NumberField } from "../fields/NumberField";
import { Select } from "../fields/Select";
import { TextField } from "../fields/TextField";
import { t } from "../messages";
import { AddButton, IconButton } from "../shell/Buttons";
import { type KeyPoints, writeKeyPoints } from "./write-key-points";

interface Props {
  written: string;
  parsed?: ModelAnswer;
  onChange: (written: string, isReweighed: boolean) => void;
}

/** The key points that the engine found in a model answer. Changing one rewrites the model answer. */
export function KeyPointEditor({ written, parsed, onChange }: Props): JSX.Element | null {
  // While she works here the rows are hers: the engine would trim a space or drop an empty row under her fingers.
  const [own, setOwn] = useState<{ rows: KeyPoints; written: string; isAdded?: boolean }>();
  const group = useRef<HTMLFieldSetElement>(null);
  useLayoutEffect(() => {
    if (own?.isAdded) group.current?.querySelector<HTMLElement>("li:last-child textarea")?.focus();
  }, [own]);
  const rows = own?.written === written ? own.rows : parsed;
  if (!rows) return null;

  const { key_points: points, needed } = rows;
  const change = (changed: Partial<KeyPoints>, isReweighed: boolean): void => {
    const next = { key_points: points, needed, ...changed };
    const rewritten = writeKeyPoints(next);
    setOwn({ rows: next, written: rewritten });
    onChange(rewritten, isReweighed);
  };
  const replace = (at: number, point: KeyPoint, isReweighed: boolean): void =>
    change({ key_points: points.with(at, point) }, isReweighed);
  const add = (): void => {
    const key_points = [...points, { text: "", points: 1, part: points.at(-1)?.part }];
    setOwn({ rows: { key_points, needed }, written, isAdded: true });
  };
  const leave = ({ relatedTarget }: FocusEvent): void => {
    const isOutside = relatedTarget instanceof Node && !group.current?.contains(relatedTarget);
    // Dropping an empty row now would move whatever she is clicking on.
    if (isOutside && points.every(({ text }) => text.trim())) setOwn(undefined);
  };
  const amounts = points.map((_, at) => ({
    value: at || undefined,
    label: at ? t("keyPoints.any", { count: at }) : t("keyPoints.all"),
  }));
  return (
    <fieldset ref={group} class="key-point-editor" onFocusOut={leave}>
      <legend class="eyebrow">{t("keyPoints.title")}</legend>
      <span class="eyebrow" aria-hidden="true">
        {t("column.points")}
      </span>
      <ol>
        {points.map((point, at) => (
          <li key={at}>
            <span class="key-point-number" aria-hidden="true">
              {point.part ?? at + 1}
            </span>
            <TextField
              label={t("keyPoints.text", { number: at + 1 })}
              hideLabel
              rows={1}
              value={point.text}
              onInput={(text) => replace(at, { ...point, text }, !point.text)}
            />
            <NumberField
              label={t("keyPoints.points", { number: at + 1 })}
              hideLabel
              value={point.points}
              accepts={Boolean}
              complaint={t("number.positive")}
              onChange={(worth = point.points) => replace(at, { ...point, points: worth }, true)}
            />
            <IconButton
              label={t("keyPoints.remove", { number: at + 1 })}
              icon="cross"
              disabled={points.length === 1}
              onClick={() => change({ key_points: points.toSpliced(at, 1) }, true)}
            />
          </li>
        ))}
      </ol>
      <div class="actions">
        <AddButton label={t("keyPoints.add")} onClick={add} />
        {points.length > 1 && (
          <Select
            label={t("keyPoints.needed")}
            options={amounts}
            value={needed && needed < points.length ? needed : undefined}
            onChange={(amount) => change({ needed: amount }, true)}
          />
        )}
      </div>
    </fieldset>
  );
}
