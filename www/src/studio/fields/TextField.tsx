import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { FieldLabel, helpId, type Labelled } from "./FieldLabel";

interface Props extends Labelled {
  value: string;
  placeholder?: string;
  /** The least height, in lines. With none it is a single line. */
  rows?: number;
  /** The id of a list of values to offer. */
  list?: string;
  class?: string;
  onInput: (value: string) => void;
  /** Shown below the box. */
  children?: ComponentChildren;
}

export function TextField(props: Props): JSX.Element {
  const { label, hideLabel, help, value, placeholder, rows, list, onInput, children } = props;
  const id = useId();
  const shared = {
    id,
    value,
    placeholder,
    dir: "auto",
    autocomplete: "off",
    // Some browsers send the text to a server to check its spelling.
    spellcheck: false,
    "aria-describedby": help && helpId(id),
    onInput: (event: { currentTarget: { value: string } }) => onInput(event.currentTarget.value),
  } as const;
  return (
    <div class={`field ${props.class ?? ""}`}>
      <FieldLabel id={id} label={label} hideLabel={hideLabel} help={help} />
      {rows ? <textarea {...shared} rows={rows} style={{ "--rows": rows }} /> : <input {...shared} list={list} />}
      {children}
    </div>
  );
}
