"""Looking into Python objects through their base types alone, so that none of their code is run.

`isinstance` is not used on them, since it may ask for `__class__`.
"""

from array import array
from collections import OrderedDict, deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from queue import Queue
from types import GetSetDescriptorType, MemberDescriptorType
from typing import Any

MISSING: Any = object()

_COLLECTIONS = (list, tuple, deque, dict, set, frozenset, array, bytes, bytearray, range)
_PLAINLY_HASHED = (int, float, str, bool, type(None))


def is_a(value: object, classes: type | tuple[type, ...]) -> bool:
    return issubclass(type(value), classes)


def class_attribute(cls: type, name: str) -> Any:
    """One that every class has, such as `__name__`, whatever its metaclass says."""
    return vars(type)[name].__get__(cls)


def namespaces_of(cls: type) -> list[Mapping[str, Any]]:
    """Its own, and then those of its bases."""
    return [class_attribute(base, "__dict__") for base in class_attribute(cls, "__mro__")]


def instance_dict(value: object) -> dict[Any, Any]:
    for namespace in namespaces_of(type(value)):
        descriptor: Any = namespace.get("__dict__")
        if is_a(descriptor, (GetSetDescriptorType, MemberDescriptorType)):
            found = descriptor.__get__(value)
            return found if is_a(found, dict) else {}
    return {}


def fields_of(value: object) -> dict[str, Any]:
    """Those in its slots, and then those in its `__dict__`."""
    fields = {}
    for namespace in reversed(namespaces_of(type(value))):
        if "__slots__" in namespace:
            for name, descriptor in namespace.items():
                if type(descriptor) is MemberDescriptorType:
                    with suppress(AttributeError, TypeError):  # It is not set, or is another's.
                        fields[name] = descriptor.__get__(value)
    own = dict.items(instance_dict(value))
    return fields | {name: field for name, field in own if type(name) is str}


def attribute_of(value: object, name: str) -> Any:
    """As it is stored, in the object or else in its class. It may be MISSING."""
    is_class = is_a(value, type)
    found = MISSING if is_class else dict.get(instance_dict(value), name, MISSING)
    if found is not MISSING:
        return found
    for namespace in namespaces_of(value if is_class else type(value)):  # type: ignore[arg-type]
        if name in namespace:
            found = namespace[name]
            break
    if type(found) is MemberDescriptorType and not is_class:
        try:
            return found.__get__(value)
        except (AttributeError, TypeError):
            return MISSING
    return found


def storage_of(value: object) -> tuple[Any, Any] | None:
    """Of a collection: its built-in type, and the object of that type that has its items."""
    if is_a(value, Queue):
        value = attribute_of(value, "queue")
    cls = type(value)
    for base in _COLLECTIONS:
        if issubclass(cls, base):
            return base, value
    return None


def keys_in_order(mapping: dict[Any, Any]) -> Iterator[Any]:
    """An OrderedDict hashes its keys to give its own order, so it is asked only if that is harmless."""
    if is_a(mapping, OrderedDict) and all(map(_is_plainly_hashed, dict.__iter__(mapping))):
        return OrderedDict.__iter__(mapping)
    return dict.__iter__(mapping)


def values_in_order(mapping: dict[Any, Any]) -> Iterator[Any]:
    if is_a(mapping, OrderedDict) and all(map(_is_plainly_hashed, dict.__iter__(mapping))):
        return (dict.__getitem__(mapping, key) for key in keys_in_order(mapping))
    return iter(dict.values(mapping))


def _is_plainly_hashed(key: Any) -> bool:
    if type(key) is tuple:
        return all(map(_is_plainly_hashed, key))
    return any(type(key) is cls for cls in _PLAINLY_HASHED)
