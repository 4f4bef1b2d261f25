import { formatDay, formatNumber } from "../ui/i18n";
import { renderMarkdown } from "../ui/text/markdown";

/** Lets the browser handle input and paint before what follows. Unlike a timer, it is not slowed in a hidden tab. */
export function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(undefined);
  });
}

/** Pays first-use costs in short tasks while the course loads; together they would make the first screen a long one. */
export async function warmUp(): Promise<void> {
  for (const firstUse of [
    () => formatNumber(0),
    () => renderMarkdown(""),
    () => renderMarkdown("A *b*?"),
    () => formatDay(0),
  ]) {
    await nextTask();
    firstUse();
  }
}
