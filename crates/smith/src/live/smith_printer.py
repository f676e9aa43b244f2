import builtins as _b


def _text(value: object) -> str:
    """Describe a value with no address or hash order, whichever built-ins are redefined."""
    kind = _b.type(value).__name__
    if _b.isinstance(value, _b.dict):
        parts = [_text(key) + ": " + _text(item) for key, item in value.items()]
    elif _b.isinstance(value, (_b.list, _b.tuple)):
        parts = [_text(item) for item in value]
    elif _b.isinstance(value, (_b.set, _b.frozenset)):
        parts = _b.sorted(_text(item) for item in value)
    elif _b.hasattr(value, "__name__") and not _b.isinstance(value, _b.type):
        return "function"
    elif _b.hasattr(value, "__dict__"):
        fields = _b.vars(value).items()
        parts = _b.sorted(name + "=" + _text(item) for name, item in fields if name[0] != "_")
    else:
        return _b.ascii(value)
    return kind + "(" + ", ".join(parts) + ")"


def _show(label: str, value: object) -> None:
    _b.print(label, "=", _text(value))
