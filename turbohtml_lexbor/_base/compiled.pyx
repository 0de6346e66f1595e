"""The one library into which the compiled modules are linked. Importing it lets Python find them there.

Opening a file for each would take most of the package's import. A module still runs only when it is first imported.
"""

import sys

cdef extern from "Python.h":
    ctypedef struct PyModuleDef:
        pass
    object PyModule_FromDefAndSpec(PyModuleDef* definition, object spec)
    int PyModule_ExecDef(object module, PyModuleDef* definition) except -1

cdef extern from "th_modules.h":  # which the build writes
    ctypedef struct th_module:
        const char* name
        void* (*initialise)()
    const th_module th_modules[]
    enum:
        TH_MODULE_COUNT

cdef dict places = {th_modules[index].name.decode(): index for index in range(TH_MODULE_COUNT)}
cdef object own_spec = globals()["__spec__"]  # importlib, which has its class, is slow to import


cdef PyModuleDef* definition_of(name) except NULL:
    return <PyModuleDef*>th_modules[<size_t>places[name]].initialise()


cdef class Importer:
    def find_spec(self, name, path=None, target=None):
        if name not in places:
            return None
        spec = type(own_spec)(name, self, origin=own_spec.origin)
        spec.has_location = True
        return spec

    def create_module(self, spec):
        return PyModule_FromDefAndSpec(definition_of(spec.name), spec)

    def exec_module(self, module):
        PyModule_ExecDef(module, definition_of(module.__name__))


sys.meta_path.insert(0, Importer())
