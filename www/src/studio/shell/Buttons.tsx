import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "../../ui/Icon";
import { attempt } from "./trouble";

interface TaskProps {
  class?: string;
  icon?: IconName;
  /** What to say if `run` rejects. */
  failure: string;
  run: () => Promise<void>;
  children: ComponentChildren;
}

export const Spinner = (): JSX.Element => <span class="spinner" aria-hidden="true" />;

/** A button for work that takes a while. It keeps the focus meanwhile, and ignores further clicks. */
export function TaskButton({ class: name = "", icon, failure, run, children }: TaskProps): JSX.Element {
  const [isBusy, setBusy] = useState(false);
  const start = async (): Promise<void> => {
    if (isBusy) return;
    setBusy(true);
    await attempt(failure, run);
    setBusy(false);
  };
  return (
    <button type="button" class={`button ${name}`} aria-disabled={isBusy} onClick={start}>
      {isBusy ? <Spinner /> : icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface FileProps {
  class?: string;
  accept?: string;
  multiple?: boolean;
  onFiles: (files: File[]) => void;
  children: ComponentChildren;
}

export function FileButton({ class: name = "", accept, multiple, onFiles, children }: FileProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const chosen = (picker: HTMLInputElement): void => {
    const files = [...(picker.files ?? [])];
    // So that the same file, once mended, can be chosen again.
    picker.value = "";
    if (files.length > 0) onFiles(files);
  };
  return (
    <>
      <button type="button" class={`button ${name}`} onClick={() => input.current?.click()}>
        <Icon name="upload" />
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        onChange={(event) => chosen(event.currentTarget)}
      />
    </>
  );
}

interface ClickProps {
  label: string;
  onClick: () => void;
}

export function AddButton({ label, onClick, class: name = "quiet" }: ClickProps & { class?: string }): JSX.Element {
  return (
    <button type="button" class={`button small add ${name}`} onClick={onClick}>
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d="M12 5v14M5 12h14" />
      </svg>
      {label}
    </button>
  );
}

export function IconButton({
  label,
  icon,
  onClick,
  disabled,
}: ClickProps & { icon: IconName; disabled?: boolean }): JSX.Element {
  return (
    <button
      type="button"
      class="button quiet small square"
      aria-label={label}
      title={label}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
