from tickscope.agents.champion.containers cimport HashTable
from tickscope.agents.champion.scene_keys cimport SceneKeys
from tickscope.engine.agent_api cimport State


cdef class Milestones:
    cdef SceneKeys keys
    cdef HashTable numbers
    cdef State replayed
    cdef bytes actions
    cdef int played
    cdef list arrivals  # For each scene, how many of the actions lead to it.

    cdef int number(self, State state) noexcept
