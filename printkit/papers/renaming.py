"""Renames the game's terms in a template as it is loaded, so that no value is ever touched."""

import re

from jinja2 import nodes
from jinja2.visitor import NodeTransformer

from printkit.language.terms import Glossary

_WORDED_LATER = ("_", "ngettext", "N_", "icon")
_MARKUP = re.compile(r"(<(?:script|style)\b|</(?:script|style)>|<|>)")
_PASSES_ON = (nodes.Output, nodes.CondExpr, nodes.Concat, nodes.BinExpr, nodes.List, nodes.Filter)


class Renamer(NodeTransformer):
    """Each new word becomes a value, which prints as typed whatever it holds."""

    def __init__(self, terms: Glossary, is_html: bool) -> None:
        self._terms, self._is_html = terms, is_html
        self._within = ""
        """In HTML, this is `<` inside a tag, or the opening of the current script or style."""

    def visit_Output(self, output: nodes.Output) -> nodes.Output:
        parts: list[nodes.Expr] = []
        for part in output.nodes:
            if isinstance(part, nodes.TemplateData):
                parts += (new.set_lineno(part.lineno) for new in self._text(part.data))  # type: ignore[misc]
            else:
                parts.append(part)
                self._constants(part, printed=True)
        output.nodes = parts
        return output

    def visit_Assign(self, assign: nodes.Assign) -> nodes.Assign:
        self._constants(assign.node, printed=False)
        return assign

    def visit_For(self, loop: nodes.For) -> nodes.Node:
        self._constants(loop.iter, printed=False)
        return self.generic_visit(loop)

    def _text(self, data: str) -> list[nodes.Expr]:
        found: list[nodes.Expr] = []
        for at, stretch in enumerate(_MARKUP.split(data) if self._is_html else [data]):
            if at % 2 and (len(self._within) < 2 or len(stretch) > 1):
                self._within = "" if stretch.endswith(">") else stretch
            pieces = [(stretch, False)] if at % 2 or self._within else self._terms.pieces(stretch)
            found += (nodes.Const(t) if ours else nodes.TemplateData(t) for t, ours in pieces if t)
        return found

    def _constants(self, node: nodes.Node, printed: bool, is_format: bool = False) -> None:
        """Rename string constants. One lower-case word is a key, unless it is plainly printed."""
        if self._within or isinstance(node, nodes.Compare | nodes.Test):
            return
        if isinstance(node, nodes.Const) and isinstance(text := node.value, str):
            if printed or not re.fullmatch("[a-z-]+", text):
                pieces = self._terms.pieces(text)
                node.value = "".join(
                    t.replace("%", "%%") if ours and is_format else t for t, ours in pieces
                )
            return
        children = list(node.iter_child_nodes(exclude=("key", "arg", "test")))
        if isinstance(node, nodes.Filter):
            children = [node.node] if node.node and node.name != "worded" else []
        elif isinstance(node, nodes.Call) and isinstance(node.node, nodes.Name):
            children = list(node.kwargs) if node.node.name in _WORDED_LATER else children
        for child in children:
            is_left = isinstance(node, nodes.Mod) and child is node.left
            self._constants(child, printed and isinstance(node, _PASSES_ON), is_left)
