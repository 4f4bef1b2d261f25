import type { OpenCourse } from "../course/open-course";
import { readFile } from "../files";
import { t } from "../messages";

/** A published site may hold no larger file. */
const MAX_BYTES = 20_000_000;

export const PICTURE_TYPES: Record<string, string> = {
  png: "image/png",
  jpg: "image/jpeg",
  jpeg: "image/jpeg",
  gif: "image/gif",
  webp: "image/webp",
};

/** Stores a picture with the course, and gives the Markdown that shows it. */
export async function addPicture(course: OpenCourse, file: File): Promise<string> {
  const extension = Object.keys(PICTURE_TYPES).find((known) => PICTURE_TYPES[known] === file.type);
  if (!extension) throw new Error(t("picture.types"));
  const { bytes } = await readFile(file, MAX_BYTES);
  const hash = new DataView(await crypto.subtle.digest("SHA-256", bytes as BufferSource)).getBigUint64(0);
  const name = `media/${hash.toString(16).padStart(16, "0")}.${extension}`;
  course.set({ media: { ...course.details.value.media, [name]: bytes } });
  return `![${file.name.replace(/\.\w+$|[[\]\\]/g, "")}](${name})`;
}

const addresses = new WeakMap<Uint8Array, string>();

/** A data: address, not a blob: one, so that an SVG opened in its own tab does not share the studio's origin. */
export function pictureAddress(name: string, bytes: Uint8Array): string {
  let address = addresses.get(bytes);
  if (address === undefined) {
    const extension = name.split(".").at(-1) ?? "";
    // Browsers recognise every other format by its content.
    const type = extension === "svg" ? "image/svg+xml" : (PICTURE_TYPES[extension] ?? "image/png");
    address = `data:${type};base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
    addresses.set(bytes, address);
  }
  return address;
}
