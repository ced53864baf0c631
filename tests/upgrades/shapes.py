"""The shape of all stored JSON, as lines that name no Python class, so that refactoring changes none.

Defaults are part of it: events, house rules and what is passing are stored without their default values.
"""

import msgspec
from msgspec import inspect

from encounters.store.records import Changes, table_records
from encounters.transfer.documents import CampaignDocument, CharacterDocument
from rules.codec import STEPS
from rules.core.events import Event
from rules.core.fighter import Fighter
from rules.core.table import Table
from sheets.models.records import fighter_records


def stored_shape():
    roots = {
        "table": Table,
        "event": Event,
        "changes": Changes,
        "character-file": CharacterDocument,
        "campaign-file": CampaignDocument,
    }
    roots |= sorted((f"step:{step.__struct_config__.tag}", step) for step in STEPS)
    lines = [f"sheet record {path}" for path in fighter_records(Fighter(id="", name=""))]
    lines += [f"table record {path}" for path in table_records(Table(phase="running"))]
    return sorted([*lines, *shape_of(roots)])


def shape_of(roots):
    """A struct is described once, and is known by the first path that leads to it."""
    lines, paths = [], {}

    def struct(kind, path):
        if kind.cls not in paths:
            paths[kind.cls] = path = path if kind.tag is None or ":" in path else f"{path}:{kind.tag}"
            if kind.tag is not None:
                lines.append(f"{path} has {kind.tag_field} = {kind.tag}")
            if kind.array_like:
                lines.append(f"{path} is the array {[field.encode_name for field in kind.fields]}")
            for field in sorted(kind.fields, key=lambda field: field.encode_name):
                where = f"{path}.{field.encode_name}"
                lines.append(f"{where}: {named(field.type, where)}{_default(field)}")
        return f"<{paths[kind.cls]}>"

    def named(kind, path):
        match kind:
            case inspect.StructType():
                return struct(kind, path)
            case inspect.Metadata():
                return named(kind.type, path)
            case inspect.LiteralType():
                return " | ".join(sorted(map(repr, kind.values)))
            case inspect.UnionType():
                return " | ".join(sorted(named(each, path) for each in kind.types))
            case inspect.TupleType():
                return f"[{', '.join(named(each, path) for each in kind.item_types)}]"
            case inspect.CollectionType():
                return f"[{named(kind.item_type, path)}, ...]"
            case inspect.DictType():
                return f"{{{named(kind.key_type, path)}: {named(kind.value_type, path)}}}"
        return type(kind).__name__.removesuffix("Type").lower()

    for name, root in roots.items():
        named(inspect.type_info(root), name)
    return lines


def _default(field):
    if field.required:
        return ""
    if field.default is field.default_factory is msgspec.NODEFAULT:
        return " = unset"
    value = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    if isinstance(value, msgspec.Struct) and value == type(value)(**_required(value)):
        return f" = its defaults {_required(value) or ''}".rstrip()
    return f" = {msgspec.json.encode(value, order='sorted').decode()}"


def _required(value):
    return {f.name: getattr(value, f.name) for f in msgspec.structs.fields(value) if f.required}


def api_shape(openapi):
    """What a program may rely on: each call, and each field that it sends or reads."""
    lines = [f"{method.upper()} {path}" for path, calls in openapi["paths"].items() for method in calls]

    def walk(schema, path, within):
        if name := schema.get("$ref", "").rpartition("/")[2]:
            if name not in within:
                walk(openapi["components"]["schemas"][name], path, {*within, name})
            return
        if "type" in schema:
            lines.append(f"{path}: {schema['type']}")
        lines.extend(f"{path} is required: {name}" for name in schema.get("required", ()))
        for name, field in schema.get("properties", {}).items():
            walk(field, f"{path}.{name}", within)
        for each in (*schema.get("anyOf", ()), *schema.get("allOf", ())):
            walk(each, path, within)
        if "items" in schema:
            walk(schema["items"], f"{path}[]", within)

    for path, calls in openapi["paths"].items():
        for call in calls.values():
            for way, body in (("takes", call.get("requestBody")), ("gives", call["responses"]["200"])):
                if body:
                    walk(body["content"]["application/json"]["schema"], f"{path} {way} ", set())
    return sorted(set(lines))
