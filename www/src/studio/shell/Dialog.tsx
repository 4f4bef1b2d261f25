import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../messages";

interface Props {
  title: string;
  wide?: boolean;
  /** Buttons to show beside the one that closes. */
  actions?: ComponentChildren;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open while mounted. */
export function Dialog({ title, wide, actions, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing, unlike removal, returns the focus to where it came from.
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={wide ? "dialog wide" : "dialog"}
      aria-labelledby={titleId}
      onClose={(event) => event.currentTarget.isConnected && onClose()}
    >
      <h2 id={titleId}>{title}</h2>
      {children}
      <div class="actions">
        <button type="button" class="button" onClick={onClose}>
          {t(actions ? "cancel" : "close")}
        </button>
        {actions}
      </div>
    </dialog>
  );
}
