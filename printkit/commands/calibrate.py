"""The printer test, inside an event folder or anywhere else."""

from dataclasses import replace

from printkit.commands.opening import open_game
from printkit.event.plan import Output, Plan
from printkit.event.settings import FILE
from printkit.language import quoted
from printkit.papers.layouts.calibration import Calibration
from printkit.papers.paper import Paper, Printout
from printkit.papers.press import Press
from printkit.papers.settings import PrintSettings, paper_size
from printkit.papers.theme import Theme
from printkit.pdf.fonts import Fonts
from printkit.pdf.pictures import Pictures
from printkit.problems import Place, Refusal

_PAPER = Paper(
    "calibration", "Printer test", "kit", "control", Calibration(), lambda view: [Printout()]
)
_THEME = Theme("#1F4E79", "ruler-combined")


def calibration(plan: Plan, paper: str | None) -> None:
    settings, theme = PrintSettings(), _THEME
    if (plan.folder / FILE).exists():
        game = open_game(plan)
        settings, theme = game.event.print, game.theme
    else:
        plan.changes.roots = {_PAPER.audience: plan.folder / "output"}
    if paper is not None:
        try:
            size = paper_size(paper)
        except ValueError as wanted:
            message = f"the paper is {quoted(paper)}, but must be {wanted}"
            raise Refusal(Place("--paper"), message) from None
        settings = replace(settings, paper=size)
    overrides = plan.folder / "templates"
    pictures = Pictures(plan.folder, plan.problems)
    press = Press(
        "printkit", theme, settings, overrides, ["common"], Fonts(), pictures, plan.problems
    )
    [result] = _PAPER.layout.render(press, _PAPER, Printout())
    plan.changes.outputs[f"{_PAPER.audience}/{_PAPER.name}.pdf"] = Output(result.data, _PAPER.name)
    plan.next_step = (
        f"print it at actual size (100%) on both sides of one sheet, turned on the {settings.flip} "
        "edge, and follow the steps on it."
    )
