from tickscope.engine.core.layout cimport Kind, Setting, Types, World


cdef class Stage:
    cdef Setting setting
    cdef World scenery
    cdef World start
    cdef readonly object tables
    cdef readonly object level
    cdef list allocations
    cdef object paths
    cdef tuple names
    cdef tuple categories
    cdef tuple action_lists
    cdef dict scenery_by_type
    cdef dict scenery_by_cell

    cdef void* allocate(self, size_t count, size_t size) except NULL
    cdef Types type_list(self, itypes) except *
    cdef measure(self)
    cdef Kind* lay_out_kinds(self) except NULL
    cdef make_template(self, Kind* kind, sprite_type)
    cdef lay_out_rules(self, Kind* kinds)
    cdef populate(self)
