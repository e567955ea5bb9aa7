"""Each Markdown file in handouts/ becomes a PDF. It is never run as a template."""

from collections.abc import Iterator
from pathlib import Path

from printkit.event.folder import Event
from printkit.matching import heading_key, slugs
from printkit.merge.each_table import is_in_secret_folder
from printkit.papers import markdown
from printkit.papers.builtin import read_prose
from printkit.papers.paper import Item, Printout
from printkit.papers.press import Press
from printkit.pdf.blocks import Block
from printkit.pdf.pictures import SUFFIXES as PICTURE_SUFFIXES
from printkit.problems import Place, Refusal
from printkit.sheets.files import contents_of, label_of

FOLDER = "handouts"
_SUFFIXES = (".md", ".markdown")


def handout_folders(event: Event) -> list[Path]:
    """By any spelling, so that the folder means the same on every system."""
    paths = contents_of(event.folder, "", event.problems)
    return [path for path in paths if heading_key(path.name) == FOLDER and path.is_dir()]


def handouts(event: Event) -> Iterator[Printout]:
    files = {
        label: path
        for folder in handout_folders(event)
        for label, path in _markdown_files(event, folder, folder.name)
    }
    stems = {label: label.partition("/")[2].rpartition(".")[0] for label in files}
    # Two files may differ only in their suffix.
    clash = len(set(stems.values())) < len(stems)
    names = slugs(files if clash else stems.values())
    for label, path in files.items():
        place = Place(label)
        if is_in_secret_folder(event, place):
            event.problems.error(place, "this is a link into secret/. Handouts are for anyone.")
            continue
        try:
            source = read_prose(path, label, event.problems)
        except Refusal as refusal:
            event.problems.extend(refusal.problems)
            continue
        if not source.strip():
            event.problems.warning(place, "this handout is empty, so it is not printed.")
            continue
        stem = stems[label].rpartition("/")[2]
        title = " ".join(stem.replace("-", " ").replace("_", " ").split())
        context = {"source": source, "folder": label.rpartition("/")[0]}
        item = Item(context, names=(stem, title), place=place)
        name = names[label if clash else stems[label]]
        yield Printout([item], f"{FOLDER}/{name}", title[:1].upper() + title[1:])


def handout_blocks(press: Press, item: Item) -> list[Block]:
    show = press.hooks(item.place).picture

    def picture(name: str) -> Block | None:
        # An editor's preview looks beside the file, and printkit elsewhere in the event folder.
        beside = f"{item.context['folder']}/{name}"
        found = beside if press.pictures.exists(beside) else name
        return show(found) if show else None

    def report_icon(name: str) -> None:
        press.problems.warning(item.place, markdown.unknown_icon(name))

    source = markdown.as_people_mean_it(item.context["source"])
    try:
        return markdown.parse(source, (), markdown.Hooks(picture, report_icon))
    except ValueError as fault:
        raise Refusal(item.place, f"{fault}. Move it out of the table.") from None


def _markdown_files(event: Event, folder: Path, prefix: str) -> Iterator[tuple[str, Path]]:
    for path in contents_of(folder, prefix, event.problems):
        label = label_of(prefix, path)
        if path.is_dir() and not path.is_symlink():
            yield from _markdown_files(event, path, label)
        elif path.suffix.lower() in _SUFFIXES:
            yield label, path
        elif path.suffix.lower() not in PICTURE_SUFFIXES:
            remedy = "Save it as plain text with a name that ends in .md, or print it yourself."
            event.problems.warning(Place(label), f"this file is not in the kit. {remedy}")
