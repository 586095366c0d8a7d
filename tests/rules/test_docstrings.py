"""Each module of the rules, and each public class, function and method, has a docstring.

ruff's D1 rules would also demand one on every override of a documented hook.
"""

import ast
from importlib import import_module
from inspect import getdoc, getsource
from pkgutil import walk_packages

import pbbl.rules


def public_definitions(node):
    for child in node.body:
        if isinstance(child, ast.ClassDef | ast.FunctionDef) and not child.name.startswith("_"):
            yield child


def undocumented(module):
    if not module.__doc__:
        yield module.__name__
        return
    for node in public_definitions(ast.parse(getsource(module))):
        if not ast.get_docstring(node):
            yield f"{module.__name__}.{node.name}"
        if isinstance(node, ast.ClassDef):
            owner = getattr(module, node.name)
            for method in public_definitions(node):
                if not any(documents(base, method.name) for base in owner.__mro__):
                    yield f"{module.__name__}.{node.name}.{method.name}"


def documents(owner, name):
    return name in vars(owner) and bool(getdoc(vars(owner)[name]))


def test_all_that_is_public_in_the_rules_has_a_docstring():
    names = [each.name for each in walk_packages(pbbl.rules.__path__, "pbbl.rules.")]
    assert "pbbl.rules.match.referee" in names
    modules = [pbbl.rules, *map(import_module, names)]
    assert [name for module in modules for name in undocumented(module)] == []
