from tickscope.engine.core.layout cimport World

cdef bytes pack_world(const World* world)
cdef int unpack_world(World* world, const World* first, bytes packed) except -1
