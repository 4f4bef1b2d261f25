import type { JSX } from "preact";

export interface Labelled {
  label: string;
  hideLabel?: boolean;
  help?: string;
}

export const helpId = (id: string): string => `${id}-help`;

/** The label and the help of the input with this `id`. */
export function FieldLabel({ id, label, hideLabel, help }: Labelled & { id: string }): JSX.Element {
  return (
    <>
      <label class={hideLabel ? "visually-hidden" : "field-label"} for={id}>
        {label}
      </label>
      {help && (
        <p class="field-help" id={helpId(id)}>
          {help}
        </p>
      )}
    </>
  );
}
