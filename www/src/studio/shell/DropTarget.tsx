import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Icon } from "../../ui/Icon";

interface Props {
  label: string;
  onFiles: (files: File[]) => void;
}

const holdsFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;

/** Takes files dropped anywhere in the window. A near miss would otherwise make the browser leave the page. */
export function DropTarget({ label, onFiles }: Props): JSX.Element | null {
  // Each element that the pointer crosses sends its own enter and leave.
  const [depth, setDepth] = useState(0);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const listen = (type: "dragenter" | "dragleave" | "dragover" | "drop", act?: (event: DragEvent) => void): void => {
      const handle = (event: DragEvent): void => {
        if (!holdsFiles(event)) return;
        event.preventDefault();
        act?.(event);
      };
      addEventListener(type, handle, { signal: listening.signal });
    };
    listen("dragenter", () => setDepth((before) => before + 1));
    listen("dragleave", () => setDepth((before) => Math.max(0, before - 1)));
    listen("dragover");
    listen("drop", (event) => {
      setDepth(0);
      onFiles([...(event.dataTransfer?.files ?? [])]);
    });
    return () => listening.abort();
  }, [onFiles]);
  if (depth === 0) return null;
  return (
    <div class="drop-veil" aria-hidden="true">
      <p>
        <Icon name="upload" /> {label}
      </p>
    </div>
  );
}
