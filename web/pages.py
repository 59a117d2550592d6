"""An mdBook preprocessor that lets the same relative links work on a git host and on the site.

The site is docs/, with the README and its neighbours moved in. Any other file or folder that a page
links to becomes a page under files/, so the site needs no address of the repository.
"""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
MOVED_IN = {
    ROOT / "README.md": "index.md",
    ROOT / "CHANGELOG.md": "changelog.md",
    ROOT / "CONTRIBUTING.md": "contributing.md",
}
LANGUAGES = {
    ".c": "c", ".h": "c", ".cs": "csharp", ".gd": "gdscript", ".js": "js", ".lua": "lua",
    ".py": "python", ".rs": "rust", ".toml": "toml", ".ts": "ts", ".yml": "yaml",
}
# Code is matched only to be passed over.
CODE_OR_LINK = re.compile(r"(?s:^ *```.*?^ *```)|`[^`\n]*`|\]\((?P<file>[^)#:\s]+)(?=[#)])", re.MULTILINE)
INVITATION = "**[Open the playground in your browser](play/index.html)**"


def name_of(file: Path) -> str:
    return file.relative_to(ROOT).as_posix()


def place_of(file: Path) -> str:
    """Its path on the site."""
    if file in MOVED_IN:
        return MOVED_IN[file]
    if file.is_relative_to(DOCS) and file.suffix and file.name != "SUMMARY.md":
        return file.relative_to(DOCS).as_posix()
    # Some hosts leave out names that start with a dot.
    return "files/" + re.sub(r"[./]", "-", name_of(file)).lstrip("-") + ".md"


def relinked(text: str, file: Path, linked: list[Path]) -> str:
    """The page with its links as the site needs them. Adds what they lead to to `linked`."""

    def relink(match: re.Match[str]) -> str:
        if not match["file"]:
            return match[0]
        target = (file.parent / match["file"]).resolve()
        if not (target.exists() and target.is_relative_to(ROOT)):
            sys.exit(f"{name_of(file)} links to {match['file']}, which is not in the repository")
        if place_of(target).startswith("files/") and target not in linked:
            linked.append(target)
        return "](" + Path(os.path.relpath(place_of(target), Path(place_of(file)).parent)).as_posix()

    return CODE_OR_LINK.sub(relink, text)


def listing(file: Path) -> str:
    text = file.read_text(encoding="utf-8", errors="replace").rstrip()
    # mdBook would hide some lines of a block called `rust`.
    language = LANGUAGES.get(file.suffix, "text").replace("rust", "rs")
    return f"``````````{language}\n{text}\n``````````\n"


def page_for(file: Path, linked: list[Path]) -> str:
    if file.suffix == ".md":
        return relinked(file.read_text(encoding="utf-8"), file, linked)
    title = f"# {name_of(file)}\n\n"
    if file.is_file():
        return title + listing(file)
    inside = sorted(file.iterdir())
    names = "".join(f"- `{it.name}{'/' * it.is_dir()}`\n" for it in inside)
    sources = "".join(f"\n## {it.name}\n\n{listing(it)}" for it in inside if it.suffix in LANGUAGES)
    return title + names + sources


def chapter(name: str, number: list[int], path: str, content: str, children: Iterable[Json] = ()) -> Json:
    """The sidebar nests chapters by their numbers, which it does not show."""
    return {"Chapter": {
        "name": name, "content": content, "path": path, "source_path": path,
        "number": number, "sub_items": list(children), "parent_names": [],
    }}


def chapters(items: list[Any]) -> Iterator[Json]:
    for item in items:
        if isinstance(item, dict) and "Chapter" in item:
            yield item["Chapter"]
            yield from chapters(item["Chapter"]["sub_items"])


def main() -> None:
    _, book = json.load(sys.stdin.buffer)
    linked: list[Path] = []
    for page in chapters(book["items"]):
        file = (DOCS / page["source_path"]).resolve()
        page["path"] = page["source_path"] = place_of(file)
        page["content"] = relinked(page["content"], file, linked)
        if page["path"] in ("index.md", "playground.md"):
            page["content"] = page["content"].replace("\n", f"\n\n{INVITATION}\n", 1)

    # The list grows while it is read, as a linked page has links of its own.
    contents = {file: page_for(file, linked) for file in linked}
    files = sorted(contents)
    pages = [chapter(name_of(it), [0, at], place_of(it), contents[it]) for at, it in enumerate(files)]
    index = "".join(f"- [{name_of(it)}]({Path(place_of(it)).name})\n" for it in files)
    book["items"].append(chapter("Linked files", [0], "files/index.md", f"# Linked files\n\n{index}", pages))
    json.dump(book, sys.stdout)


# With arguments, mdBook only asks whether its renderer is supported.
if len(sys.argv) == 1:
    main()
