// The files that an instructor brings, and what she takes away.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import writeExcelFile from "write-excel-file/node";
import { tempFolder } from "../support/sites.ts";

export interface Upload {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

export type Cells = (string | number | undefined)[][];

export function upload(name: string, content: string | Buffer): Upload {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
}

export async function xlsx(name: string, rows: Cells): Promise<Upload> {
  const written = await writeExcelFile(rows.map((row) => row.map((cell) => cell ?? null))).toBuffer();
  return upload(name, written);
}

export function csv(name: string, rows: Cells): Upload {
  const quote = (cell: string | number = ""): string => `"${String(cell).replaceAll('"', '""')}"`;
  return upload(name, rows.map((row) => row.map(quote).join(",")).join("\n"));
}

/** A Moodle XML export. Each question is its type, its text as HTML, and any further elements. */
export function moodleXml(name: string, questions: [type: string, html: string, rest?: string][]): Upload {
  const items = questions.map(
    ([type, html, rest = ""], at) => `<question type="${type}"><name><text>Item ${at + 1}</text></name>
      <questiontext format="html">${html}</questiontext>${rest}</question>`,
  );
  return upload(name, `<?xml version="1.0" encoding="UTF-8"?><quiz>${items.join("\n")}</quiz>`);
}

export const moodleText = (html: string): string => `<text><![CDATA[${html}]]></text>`;

export const moodleAnswer = (text: string, fraction = 100): string =>
  `<answer fraction="${fraction}">${moodleText(text)}</answer>`;

/** Unpacks a zip into a new folder. */
export function unzip({ buffer }: Upload): string {
  const folder = tempFolder();
  for (const [name, bytes] of Object.entries(unzipSync(buffer))) {
    if (name.endsWith("/")) continue;
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

/** All that a zip or an XLSX file holds outside the app and the model, as one text. */
export function textInside({ buffer }: Upload): string {
  const files = unzipSync(buffer, { filter: ({ name }) => !/^(assets|model)\//.test(name) });
  return Object.values(files)
    .map((bytes) => strFromU8(bytes))
    .join("\n");
}
