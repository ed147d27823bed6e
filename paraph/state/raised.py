"""An exception as the record keeps it, and as it is raised again from the record.

Whatever handles it must not be able to tell the two apart. So the copy is an instance of the
same class, and has the same text, which often goes into a model's next prompt.
"""

from contextlib import suppress
from types import SimpleNamespace
from typing import Any

from pydantic import ValidationError
from pydantic_core import InitErrorDetails, PydanticCustomError

from paraph.state import loaded
from paraph.state.codec import plain


def described(error: Exception) -> dict[str, Any]:
    """Return the exception as JSON."""
    said: dict[str, Any] = {"text": "", "repr": type(error).__name__}
    with suppress(Exception):  # Its own __str__ may be faulty.
        said = {"text": str(error), "repr": repr(error)}
    if isinstance(error, ValidationError):
        said |= {"title": error.title, "faults": plain(error.errors(include_context=False))}
    if isinstance(status := getattr(getattr(error, "response", None), "status_code", None), int):
        said["status"] = status  # Retry policies go by it.
    simple = {name: value for name, value in vars(error).items() if _is_json(value)}
    classes = [loaded.name_of(kind) for kind in type(error).__mro__[:-2]]
    return said | {"classes": classes, "args": plain(list(error.args)), "attributes": simple}


def _is_json(value: Any, depth: int = 20) -> bool:
    if type(value) in (dict, list) and depth:
        parts = value.values() if isinstance(value, dict) else value
        has_names = isinstance(value, list) or all(type(key) is str for key in value)
        return has_names and all(_is_json(part, depth - 1) for part in parts)
    return value is None or type(value) in (str, int, float, bool)


def rebuilt(said: dict[str, Any]) -> Exception:
    """Return the exception. If its class is not loaded, the nearest base class stands in."""
    if "faults" in said:
        return ValidationError.from_exception_data(said["title"], [*map(_fault, said["faults"])])
    members = {"__str__": lambda _: said["text"], "__repr__": lambda _: said["repr"]}
    name = said["classes"][0].rpartition(".")[2]
    for base in (kind for it in said["classes"] for kind in loaded.classes_named(it, Exception)):
        with suppress(Exception):  # Some classes allow no subclass, or need arguments.
            kind: Any = type(name, (base,), members | {"__module__": __name__})
            error: Exception = kind.__new__(kind)
            error.args = tuple(said["args"])
            vars(error).update(said["attributes"])
            if "status" in said:
                vars(error)["response"] = SimpleNamespace(status_code=said["status"], headers={})
            return error
    return Exception(said["text"])


def _fault(said: dict[str, Any]) -> InitErrorDetails:
    kind = PydanticCustomError(said["type"], said["msg"])
    return {"type": kind, "loc": tuple(said["loc"]), "input": said["input"]}
