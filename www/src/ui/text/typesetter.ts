// The core, without the chemistry and physics packages that the main entry adds for 35 KB.
import temml from "temml/temml.js";
import "temml/dist/Temml-Local.css";

export function typesetFormula(element: HTMLElement): void {
  const source = element.textContent;
  const displayMode = !source.startsWith("\\(");
  try {
    temml.render(source.slice(2, -2), element, { displayMode, throwOnError: true, trust: false });
    element.className = displayMode ? "formula display" : "formula";
    // A wide formula scrolls, and the keyboard must be able to do that too.
    if (displayMode && element.scrollWidth > element.clientWidth) element.tabIndex = 0;
  } catch {
    element.textContent = source;
  }
}
