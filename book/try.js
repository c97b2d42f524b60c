// Puts a link to the playground under each record of the book.
for (const record of document.querySelectorAll("code.language-kifr")) {
  const link = document.createElement("a");
  link.href = `playground.html#record=${encodeURIComponent(record.textContent)}`;
  link.textContent = /\/ja(-\w+)?\.html$/.test(location.pathname) ? "ブラウザで試す" : "Try it";
  link.style.cssText = "display: block; margin: -.7em 0 1em; text-align: right";
  record.closest("pre")?.after(link);
}
