/** `\( … \)`, `\[ … \]` or `$$ … $$`. A single dollar sign is money. */
export const MATHS = /\\\([\s\S]+?\\\)|\\\[[\s\S]+?\\\]|\$\$[\s\S]+?\$\$/;

/** Typesets the formulas in `.maths` elements, which hold their source with its delimiters until then. */
export async function typeset(root: HTMLElement): Promise<void> {
  const formulas = root.querySelectorAll<HTMLElement>(".maths");
  if (formulas.length === 0) return;
  // If the typesetter cannot be fetched, the source stays readable.
  const typesetter = await import("./typesetter").catch(() => undefined);
  for (const formula of formulas) typesetter?.typesetFormula(formula);
}
