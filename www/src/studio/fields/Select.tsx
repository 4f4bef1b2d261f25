import type { JSX } from "preact";
import { Icon } from "../../ui/Icon";

interface Props<Value> {
  label: string;
  options: readonly { value: Value; label: string }[];
  value: Value;
  onChange: (value: Value) => void;
}

/** A menu whose options speak for themselves, so that only a screen reader needs the label. */
export function Select<Value>({ label, options, value, onChange }: Props<Value>): JSX.Element {
  const choose = (at: number): void => {
    const option = options[at];
    if (option) onChange(option.value);
  };
  return (
    <span class="select">
      <select
        aria-label={label}
        value={options.findIndex((option) => option.value === value)}
        onChange={(event) => choose(event.currentTarget.selectedIndex)}
      >
        {options.map((option, at) => (
          <option key={at} value={at}>
            {option.label}
          </option>
        ))}
      </select>
      <Icon name="down" />
    </span>
  );
}
