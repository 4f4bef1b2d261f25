/** Hands text to the browser as a download. */
export function saveFile(name: string, type: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  // Safari reads the blob only after the user confirms the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
