import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { locale } from "../../ui/i18n";
import { FieldLabel, helpId, type Labelled } from "./FieldLabel";

interface Props extends Labelled {
  value: number | undefined;
  /** What applies while the box is empty. */
  fallback?: number;
  accepts?: (value: number | undefined) => boolean;
  /** Shown while the box holds anything else. */
  complaint: string;
  onChange: (value: number | undefined) => void;
}

const written = (value: number | undefined): string =>
  value?.toLocaleString(locale.value, { useGrouping: false, maximumSignificantDigits: 6 }) ?? "";

/** A text box, since a number box reads "1,5" as 15 or as nothing in some browsers. */
export function NumberField(props: Props): JSX.Element {
  const { label, hideLabel, help, value, fallback, accepts = () => true, complaint, onChange } = props;
  const id = useId();
  const [typed, setTyped] = useState<{ text: string; isValid: boolean }>();
  const isInvalid = typed?.isValid === false;
  const type = (text: string): void => {
    const number = text.trim() === "" ? undefined : Number(text.replace(",", "."));
    const isValid = (number === undefined || (Number.isFinite(number) && number >= 0)) && accepts(number);
    setTyped({ text, isValid });
    if (isValid) onChange(number);
  };
  return (
    <div class="field number">
      <FieldLabel id={id} label={label} hideLabel={hideLabel} help={help} />
      <input
        id={id}
        inputMode="decimal"
        autocomplete="off"
        value={typed?.text ?? written(value)}
        placeholder={written(fallback)}
        aria-invalid={isInvalid}
        aria-describedby={isInvalid ? `${id}-complaint` : help && helpId(id)}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={() => isInvalid || setTyped(undefined)}
      />
      {isInvalid && (
        <p class="field-complaint" id={`${id}-complaint`} role="alert">
          {complaint}
        </p>
      )}
    </div>
  );
}
