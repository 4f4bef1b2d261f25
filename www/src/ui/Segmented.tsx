import type { JSX } from "preact";
import { useId } from "preact/hooks";

interface Props<Value> {
  label: string;
  hideLabel?: boolean;
  options: readonly { value: Value; label: string }[];
  value: Value;
  onChange: (value: Value) => void;
}

/** A short row of radio buttons. */
export function Segmented<Value>({ label, hideLabel, options, value, onChange }: Props<Value>): JSX.Element {
  const name = useId();
  return (
    <fieldset>
      <legend class={hideLabel ? "visually-hidden" : "field-label"}>{label}</legend>
      <div class="segmented">
        {options.map((option) => (
          <label key={option.label}>
            <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
            {option.label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
