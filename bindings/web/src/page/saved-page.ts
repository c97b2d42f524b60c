// The playground as a file with a record inside: making one, and reading the record out of one.
import { say } from "../words/language";
import { element, make } from "./dom";

/** The page as it was loaded, before any script had changed it. */
const originalPage = document.documentElement.cloneNode(true) as HTMLElement;

/** The end of a link that this page has inside it, which is empty unless it is a saved page. */
export function linkInsideThisPage(): string {
  return element("inside").textContent;
}

/** The end of the link inside a file, or undefined if the file is no copy of the playground. */
export function linkInside(file: string): string | undefined {
  if (!/^\s*<!doctype html>/i.test(file)) return undefined;
  const page = new DOMParser().parseFromString(file, "text/html");
  return page.querySelector("script#inside")?.textContent;
}

/**
 * The text of a page that opens at `linkEnd`. An iPhone or an iPad shows such a file with no script,
 * so if there is a `hostedLink` to the same record, the page offers that instead.
 */
export function pageWith(linkEnd: string, hostedLink?: string): string {
  const page = originalPage.cloneNode(true) as HTMLElement;
  page.querySelector("#inside")?.replaceChildren(linkEnd);
  // While scripts run, the content of a `<noscript>` is its markup as one text.
  const anchor = hostedLink ? make("a", { href: hostedLink }, say("openHosted")).outerHTML : "";
  page.querySelector("#hosted")?.replaceChildren(anchor);
  return `<!doctype html>\n${page.outerHTML}`;
}
