from tickscope.engine.core.layout cimport LevelData, SpriteType, TypeList, World


cdef class CompiledLevel:
    cdef LevelData data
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
    cdef list scenery_by_cell  # For each seat.

    cdef void* allocate(self, size_t count, size_t size) except NULL
    cdef TypeList type_list(self, itypes) except *
    cdef compute_sizes(self)
    cdef SpriteType* lay_out_types(self) except NULL
    cdef make_template(self, SpriteType* sprite_type, described)
    cdef lay_out_rules(self, SpriteType* types)
    cdef populate(self)
