import { t } from "../messages";

const EXCERPT_CHARS = 200;

/** The start of a question's Markdown as one line, for lists. Formulas are kept. */
export function excerpt(markdown: string): string {
  const line = markdown
    .slice(0, EXCERPT_CHARS * 5)
    .replace(/!\[[^\]]*\]\([^)]*\)/g, `[${t("picture.add")}]`)
    .replace(/\[([^\]]*)\]\(https?:[^)]*\)/g, "$1")
    .replace(/\\([\s\S])|\*\*|`+/g, (found: string, escaped = "") =>
      /[*_`#<>|~.!+-]/.test(escaped) ? escaped : escaped && found,
    )
    .replace(/\s+/g, " ")
    .trim();
  return line.length > EXCERPT_CHARS ? `${line.slice(0, EXCERPT_CHARS)}…` : line;
}
