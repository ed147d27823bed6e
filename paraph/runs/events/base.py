"""How a class declares a kind of event, and how its instances become the bytes in the log."""

from inspect import get_annotations
from typing import Any, ClassVar, dataclass_transform, get_args

from paraph.state.codec import plain, to_json

KINDS: dict[str, type["EventBody"]] = {}
"""The class of every kind of event."""


def class_of(kind: str) -> type["EventBody"] | None:
    """Return the class of a kind. Every tier of memory has the same, as a user may name a tier."""
    if kind.startswith("memory.") and kind.endswith(".done"):
        kind = "memory.document.done"
    return KINDS.get(kind)


@dataclass_transform(eq_default=False)
class EventBody:
    """What an event says. A subclass declares its keys in order, as a dataclass does its fields.

    Kinds that have the same fields share a class: its `kind` has `{}` where the value of its
    `variant`, a Literal, goes. A field whose default is None is left out while it is None, and a
    field such as `from_` is stored without its underscore.

    These are not real dataclasses, since generating their methods would delay every command.
    """

    only_json: ClassVar[bool] = False
    """Whether the fields hold only JSON's types, so that a commit need not convert them."""
    fields: ClassVar[dict[str, Any]]
    """The type of each field, by name."""
    keys: ClassVar[list[tuple[str, str, bool]]]
    """Each stored key, with the name of its field and whether it is always written."""
    _kind: ClassVar[str]

    def __init_subclass__(cls, kind: str = "") -> None:
        lineage = [each for each in reversed(cls.__mro__) if each not in (object, EventBody)]
        cls.fields = {name: hint for it in lineage for name, hint in get_annotations(it).items()}
        stored = [name for name in cls.fields if name != "variant"]
        cls.keys = [(name.rstrip("_"), name, not hasattr(cls, name)) for name in stored]
        cls._kind, variant = kind, cls.fields.get("variant")
        if kind:  # A class without one only lends its fields to others.
            for name in map(kind.format, get_args(variant)) if variant else [kind]:
                if KINDS.setdefault(name, cls) is not cls:
                    raise TypeError(f"The event '{name}' is already declared. Choose another kind.")

    def __init__(self, *values: Any, **named: Any) -> None:
        if len(values) > len(self.fields) or not named.keys() <= self.fields.keys():
            raise TypeError(f"{type(self).__name__} has only the fields {', '.join(self.fields)}.")
        vars(self).update(zip(self.fields, values, strict=False), **named)

    def encoded(self) -> tuple[str, bytes]:
        """Return the kind and the body to store. Refuse a kind that no verifier would know."""
        values = vars(self)
        kind = self._kind.format(values["variant"]) if "variant" in values else self._kind
        if class_of(kind) is not type(self):
            raise TypeError(f"The event '{kind}' is not declared. Add it to paraph.runs.events.")
        body: dict[str, Any] = {
            key: values[name]
            for key, name, always in self.keys
            if always or values.get(name) is not None
        }
        return kind, to_json(body if self.only_json else plain(body))
