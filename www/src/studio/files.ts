import type { NamedFile } from "../engine/studio";
import { formatMegabytes } from "../ui/i18n";
import { t } from "./messages";

const MAX_BYTES = 200_000_000;

export const FILE_TYPES = {
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  csv: "text/csv",
  md: "text/markdown",
  zip: "application/zip",
} as const;

/** The size is checked first: reading a huge file could kill the tab. */
export async function readFile(file: File, limit = MAX_BYTES): Promise<NamedFile> {
  if (file.size > limit) {
    throw new Error(t("file.tooLarge", { size: formatMegabytes(file.size), limit: formatMegabytes(limit) }));
  }
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** Hands a file to the browser as a download, named after `title`. */
export function download(title: string, extension: keyof typeof FILE_TYPES, content: Uint8Array | string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content as BlobPart], { type: FILE_TYPES[extension] }));
  link.download = `${title.replace(/[\\/:*?"<>|\s]+/g, " ").trim()}.${extension}`;
  link.click();
  // Safari reads the blob only after the user confirms the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
