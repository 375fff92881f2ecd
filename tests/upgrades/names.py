"""A package's public names, each function, class and method with the arguments that it takes."""

import ast
import inspect
from importlib import import_module


def public_names(folder):
    """`{module: {name: arguments}}` for the package in this folder. A constant has no arguments, and so None."""
    found = {}
    for path in sorted(folder.rglob("*.py")):
        parts = path.relative_to(folder.parent).with_suffix("").parts
        if parts[-1] != "__main__":
            module = import_module(".".join(parts).removesuffix(".__init__"))
            names = [*_defined(ast.parse(path.read_text(encoding="utf-8")).body), *getattr(module, "__all__", ())]
            found[module.__name__] = {name: arguments_of(look_up(module, name)) for name in names}
    return found


def look_up(module, name):
    """A name such as `Keeper.change`."""
    owner, _, method = name.partition(".")
    return getattr(getattr(module, owner), method) if method else getattr(module, owner)


def arguments_of(value):
    """Each is `name`, `name=`, `*name`, `**name`, or `:name` if it is keyword-only."""
    if not (inspect.isfunction(inspect.unwrap(value)) or inspect.ismethod(value) or inspect.isclass(value)):
        return None
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:
        return None
    marks = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**", "KEYWORD_ONLY": ":"}
    return " ".join(
        marks.get(each.kind.name, "") + each.name + "=" * (each.default is not each.empty) for each in parameters
    )


def _defined(body):
    for node in body:
        match node:
            case ast.FunctionDef(name) | ast.AnnAssign(ast.Name(name)) | ast.Assign([ast.Name(name)]) if name[0] != "_":
                yield name
            case ast.ClassDef(name) if name[0] != "_":
                yield name
                methods = (each.name for each in node.body if isinstance(each, ast.FunctionDef))
                yield from (f"{name}.{method}" for method in methods if method[0] != "_")
