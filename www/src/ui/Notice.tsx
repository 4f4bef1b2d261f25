import type { ComponentChildren, JSX } from "preact";
import { Icon, type IconName } from "./Icon";

interface Props {
  /** A warning is announced as soon as it appears. */
  warning?: boolean;
  icon?: IconName;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Notice({ warning, icon, actions, children }: Props): JSX.Element {
  return (
    <div class={warning ? "notice warning" : "notice"}>
      <Icon name={icon ?? (warning ? "warning" : "info")} />
      <div class="notice-text" role={warning ? "alert" : undefined}>
        {children}
      </div>
      {actions && <div class="notice-actions">{actions}</div>}
    </div>
  );
}
