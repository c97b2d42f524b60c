"""Drives a replay page in headless Chromium. Usage: replay.py KIFU"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import unquote

RECORD = """game quantum-reversi title "</script><img src=x onerror=alert(1)>"
(a1, b4) (a1, d1) (a1, d2) (a1, d1)  # <b>a cycle</b>
try { -> d1 }
-> a1
expect score 5-3
"""

# The page is put in a frame of a phone's width, and worked as a reader would work it.
DRIVER = """<!doctype html><iframe src="page.html" style="width:360px;height:640px"></iframe><pre></pre>
<script>
onload = () => {
  const page = frames[0].document, seen = [];
  const look = () => seen.push([...page.querySelectorAll("figure")].filter(f => f.offsetHeight).map(f => f.lastElementChild.textContent).join("|"));
  const press = key => page.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  const slider = page.getElementById("slider");
  look();
  page.getElementById("forward").click(); look();
  press("ArrowRight"); press("ArrowRight"); press("ArrowLeft"); look();
  slider.value = 6; slider.dispatchEvent(new Event("input")); look();
  page.querySelector(".try button").click(); look();
  press("Home"); press("End"); look();
  document.querySelector("pre").textContent = encodeURIComponent(JSON.stringify({
    seen,
    marked: page.querySelector("[aria-current]").textContent,
    markup: page.querySelectorAll("img, b").length,
    title: page.title,
    fits: page.documentElement.scrollWidth <= page.documentElement.clientWidth,
    ground: frames[0].getComputedStyle(page.body).backgroundColor,
  }));
};
</script>"""


def visit(folder: Path, dark: bool) -> dict[str, object]:
    flags = ["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking",
             "--disable-component-update", "--disable-sync", "--allow-file-access-from-files",
             f"--user-data-dir={folder / 'profile'}", f"--blink-settings=preferredColorScheme={int(not dark)}"]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")
    call = ["chromium", *flags, "--dump-dom", (folder / "driver.html").as_uri()]
    page = subprocess.run(call, capture_output=True, text=True, timeout=120, check=True).stdout
    found = re.search(r"<pre>(.+?)</pre>", page)
    assert found, page
    return json.loads(unquote(found[1]))


def main(kifu: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([kifu, "draw", "--lang", "en", "-e", RECORD, "-o", folder / "page.html"], check=True)
        (folder / "driver.html").write_text(DRIVER)
        light, dark = visit(folder, dark=False), visit(folder, dark=True)
    assert light["seen"] == [
        "start",
        "1. ● (a1, b4): ● 2 ○ 2, ○ to move",
        "2. ○ (a1, d1): ● 2 ○ 2, ● to move",
        "-> a1: a1 is chosen for ○4",
        "-> d1: ● 5 ○ 3, ● to move",
        "-> a1: ● 5 ○ 3, ● to move",
    ], light
    assert (light["marked"], light["markup"], light["fits"]) == ("-> a1", 0, True), light
    assert light["title"] == "</script><img src=x onerror=alert(1)>", light
    assert light["ground"] != dark["ground"], dark
    print("replay page: ok")


if __name__ == "__main__":
    main(sys.argv[1])
