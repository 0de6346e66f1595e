# From a node for each JSON object, in page order, to a node for each thing. Fills `by_key` with those that have a key.
# `reverses` has a subject, a name and a value for each property that was written in its value.
cdef list merged(list descriptions, list reverses, dict by_key)
