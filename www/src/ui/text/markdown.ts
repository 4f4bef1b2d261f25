import DOMPurify from "dompurify";
import { Marked, type TokenizerAndRendererExtension, type Tokens } from "marked";
import { t } from "../messages";
import { MATHS } from "./maths";

const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function inline(name: string, pattern: RegExp, render: (source: string) => string): TokenizerAndRendererExtension {
  const anchored = new RegExp(`^(?:${pattern.source})`);
  return {
    name,
    level: "inline",
    start: (source) => pattern.exec(source)?.index,
    tokenizer: (source) => {
      const raw = anchored.exec(source)?.[0];
      return raw === undefined ? undefined : { type: name, raw };
    },
    renderer: (token) => render(token.raw),
  };
}

/** Only the course's own images load: any other address would tell its host who is practising. */
function image({ href, text }: Tokens.Image): string {
  const own = URL.canParse(href, location.href) && new URL(href, location.href).href.startsWith(mediaFolder());
  if (own) return `<img src="${escapeHtml(href)}" alt="${escapeHtml(text)}">`;
  return `<span class="image-missing">${escapeHtml([t("imageMissing"), text].filter(Boolean).join(": "))}</span>`;
}

const mediaFolder = (): string => new URL("media/", location.href).href;

const marked = new Marked({
  breaks: true,
  extensions: [
    inline("maths", MATHS, (source) => `<span class="maths">${escapeHtml(source)}</span>`),
    inline("plainTag", /<\/?su[bp]>|<br ?\/?>/, (source) => source),
  ],
  // Other HTML stays text, so that a question can ask about `<script>`.
  tokenizer: { html: () => undefined, tag: () => undefined },
  renderer: {
    image,
    // The page owns the outline of headings.
    heading({ tokens }): string {
      return `<p><strong>${this.parser.parseInline(tokens)}</strong></p>`;
    },
  },
});

const TAGS = "p br hr em strong del sub sup code pre blockquote ul ol li a img span table thead tbody tr th td";

/** Markdown as inert nodes, its formulas not yet typeset. */
export function renderMarkdown(source: string): Node {
  const nodes = DOMPurify.sanitize(marked.parse(source, { async: false }), {
    ALLOWED_TAGS: TAGS.split(" "),
    ALLOWED_ATTR: ["href", "src", "alt", "class", "start", "align"],
    RETURN_DOM_FRAGMENT: true,
  });
  if (!nodes) return document.createTextNode(source);
  for (const block of nodes.children) block.setAttribute("dir", block.tagName === "PRE" ? "ltr" : "auto");
  for (const link of nodes.querySelectorAll("a")) Object.assign(link, { target: "_blank", rel: "noreferrer" });
  return nodes;
}
