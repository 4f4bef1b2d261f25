import type { ComponentChildren, JSX } from "preact";

interface Props {
  title: string;
  below?: ComponentChildren;
  children?: ComponentChildren;
}

export function ScreenHead({ title, below, children }: Props): JSX.Element {
  return (
    <div class="screen-head">
      <div>
        <h1>{title}</h1>
        {below}
      </div>
      {children}
    </div>
  );
}
