"""Records as the plain values that `json.dumps` accepts."""

cdef extern from "Python.h":
    int Py_EnterRecursiveCall(const char* where) except *
    void Py_LeaveRecursiveCall()


def plain_fields(record, names) -> dict[str, Any]:
    """A deep copy of the named fields, with each record in them replaced by its `to_dict()`."""
    return {name: plain(getattr(record, name)) for name in names}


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
