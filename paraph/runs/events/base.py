"""How a class declares a kind of event, and how its instances become the bytes in the log."""

from dataclasses import dataclass, fields
from typing import Any, ClassVar, dataclass_transform, get_args

from paraph.state.codec import plain, to_json

KINDS: dict[str, type["EventBody"]] = {}
"""The class of every kind of event."""


@dataclass_transform(eq_default=False)
class EventBody:
    """What an event says. Each subclass is a dataclass whose fields are the keys, in order.

    Kinds that have the same fields share a class: its `kind` has `{}` where the value of its
    `variant`, a Literal, goes. A field whose default is None is left out while it is None, and a
    field such as `from_` is stored without its underscore.
    """

    only_json: ClassVar[bool] = False
    """Whether the fields hold only JSON's types, so that a commit need not convert them."""
    keys: ClassVar[list[tuple[str, str, bool]]]
    """Each stored key, with the name of its field and whether it is always written."""
    _kind: ClassVar[str]

    def __init_subclass__(cls, kind: str = "") -> None:
        made: Any = dataclass(eq=False, repr=False)(cls)
        declared = {field.name: field for field in fields(made)}
        variant = declared.pop("variant", None)
        cls.keys = [(name.rstrip("_"), name, f.default is not None) for name, f in declared.items()]
        cls._kind = kind
        if kind:  # A class without one only lends its fields to others.
            for name in map(kind.format, get_args(variant.type)) if variant else [kind]:
                if KINDS.setdefault(name, cls) is not cls:
                    raise TypeError(f"The event '{name}' is already declared. Choose another kind.")

    def encoded(self) -> tuple[str, bytes]:
        """Return the kind and the body to store. Refuse a kind that no verifier would know."""
        values = vars(self)
        kind = self._kind.format(values["variant"]) if "variant" in values else self._kind
        if KINDS.get(kind) is not type(self):
            raise TypeError(f"The event '{kind}' is not declared. Add it to paraph.runs.events.")
        body: dict[str, Any] = {
            key: values[name]
            for key, name, always in self.keys
            if always or values[name] is not None
        }
        return kind, to_json(body if self.only_json else plain(body))
