"""Records as the plain values that `json.dumps` accepts."""

cdef extern from "Python.h":
    int Py_EnterRecursiveCall(const char* where) except *
    void Py_LeaveRecursiveCall()


def plain_fields(record, names) -> dict[str, Any]:
    """A deep copy of the named fields, with each record in them replaced by its `to_dict()`."""
    return {name: plain(getattr(record, name)) for name in names}


def plain_value(value) -> Any:
    """One value, as it would be in a record's `to_dict()`."""
    return plain(value)


def rough_size(value) -> int:
    """About how many bytes a result holds. What is in it twice counts twice."""
    cdef list waiting = [value]
    cdef size_t size = 0
    while waiting:
        value = waiting.pop()
        size += 64
        if isinstance(value, (str, bytes)):
            size += len(value)
        elif isinstance(value, list):
            waiting.extend(<list>value)
        elif isinstance(value, dict):
            waiting.extend((<dict>value).values())
        elif value is not None and not isinstance(value, (int, float)):
            waiting.append(getattr(value, "__dict__", None))
    return size


cdef object plain(object value):
    if value is None or isinstance(value, (str, int, float)):
        return value
    Py_EnterRecursiveCall(" while converting a record")
    try:
        if isinstance(value, list):
            return [plain(member) for member in value]
        if isinstance(value, dict):
            return {key: plain(member) for key, member in value.items()}
        return value.to_dict() if hasattr(value, "to_dict") else as_text(value)
    finally:
        Py_LeaveRecursiveCall()


cdef object as_text(object value):
    """A price in digits, and a date or a duration in ISO 8601. Anything else stays as it is."""
    import datetime
    import decimal

    if isinstance(value, decimal.Decimal):
        return format(value, "f")
    if isinstance(value, (datetime.date, datetime.time)):
        return value.isoformat()
    if not isinstance(value, datetime.timedelta):
        return value
    minutes, seconds = divmod(round(value.total_seconds()), 60)
    parts = zip((*divmod(minutes, 60), seconds), "HMS")
    return "PT" + ("".join([f"{amount}{unit}" for amount, unit in parts if amount]) or "0S")
