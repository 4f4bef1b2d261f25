import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  text: string;
  confirm: string;
  cancel: string;
  danger?: boolean;
  onClose: (confirmed: boolean) => void;
}

/** A modal question, open while mounted. Sandboxed frames suppress `window.confirm`. */
export function Confirm({ title, text, confirm, cancel, danger, onClose }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={(event) => onClose(event.currentTarget.returnValue === "yes")}
    >
      <h2 id={titleId}>{title}</h2>
      <p>{text}</p>
      <div class="actions">
        <button type="button" class="button" onClick={() => dialog.current?.close("no")}>
          {cancel}
        </button>
        <button
          type="button"
          class={danger ? "button danger" : "button primary"}
          onClick={() => dialog.current?.close("yes")}
        >
          {confirm}
        </button>
      </div>
    </dialog>
  );
}
