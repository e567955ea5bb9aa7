"""An explanation as lines of text."""

from collections.abc import Iterator, Sequence

from printkit.explanation import Section


def as_lines(sections: Sequence[Section]) -> list[str]:
    return [line for section in sections for line in ("", *_section(section))][1:]


def _section(section: Section) -> Iterator[str]:
    yield _with_source(str(section.title), section.source)
    if section.text:
        yield from (section.text, "")
    widths = [len(str(column)) for column in section.columns] or [5]
    if section.columns:
        yield "".join(f"  {column}" for column in section.columns)
    for what, when, figures, source in section.steps:
        start = f"{when!s:8} " if when else ""
        amounts = "".join(f"{n:>{width}}  " for n, width in zip(figures, widths, strict=False))
        yield _with_source(f"  {start}{amounts}{what}", source)


def _with_source(line: str, source: object) -> str:
    return f"{line}  [{source}]" if str(source) else line
