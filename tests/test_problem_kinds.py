"""Every kind of problem is declared, and every declared kind is in use."""

import ast
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import printkit
from printkit.problem_kinds import ERRORS, QUESTIONS, WARNINGS

ROOT = Path(printkit.__file__).parent
DECLARED = {"warning": WARNINGS, "note": WARNINGS, "ask": QUESTIONS, "error": ERRORS}


def reported(call):
    """The treatment and the kind's expression, if this call reports a problem."""
    arguments, named = call.args, {keyword.arg: keyword.value for keyword in call.keywords}
    if isinstance(call.func, ast.Name) and call.func.id == "Problem":
        treatment, arguments = getattr(arguments[0], "value", None), arguments[1:]
        treatment = "ask" if len(arguments) > 3 else treatment
    elif isinstance(call.func, ast.Attribute):
        treatment, receiver = call.func.attr, ast.unparse(call.func.value)
        # A game's state keeps notes of its own, and only a question says what it is about.
        if receiver.endswith(("state", "logger")) or (receiver == "self" and treatment != "error"):
            return None
        if treatment == "ask" and "about" not in named:
            return None
    else:
        return None
    starred = sum(isinstance(argument, ast.Starred) for argument in arguments[:1])
    kind = named.get("kind") or next(iter(arguments[2 - starred :]), ast.Constant(""))
    return (treatment, kind) if treatment in DECLARED else None


def uses():
    found = []
    for path in sorted(set(ROOT.rglob("*.py")) - {ROOT / "problems.py"}):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and (use := reported(node)):
                treatment, kind = use
                module = ".".join(path.relative_to(ROOT.parent).with_suffix("").parts)
                names = vars(import_module(module.removesuffix(".__init__")))
                # A kind that is only passed on is checked as the tests run, in conftest.py.
                with suppress(NameError):
                    name = eval(ast.unparse(kind), names)
                    found.append((treatment, name, f"{path.relative_to(ROOT)}:{node.lineno}"))
    return found


def test_every_problem_has_a_declared_kind():
    undeclared = [use for use in uses() if use[1] not in DECLARED[use[0]]]
    assert not undeclared, "\n".join(map(str, undeclared))


def test_every_declared_kind_is_in_use_and_has_one_treatment():
    kinds = [*QUESTIONS, *WARNINGS, *ERRORS]
    assert len(kinds) == len(set(kinds))
    paths = set(ROOT.rglob("*.py")) - {ROOT / "problem_kinds.py"}
    source = "".join(path.read_text("utf-8") for path in paths)
    named = {kind for _, kind, _ in uses()}
    assert [kind for kind in kinds if kind not in named and f'"{kind}"' not in source] == []
