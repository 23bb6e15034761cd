"""The memory of a running game. docs/engine-memory.md has a guide to it.

A `LevelData` holds what never changes in a level and is shared by all its states. A `World` holds what
changes, in one block with no pointers into itself, so that copying it is one `memcpy`.
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

from tickscope.engine.core.buffer cimport Buffer
from tickscope.engine.core.geometry cimport Rect, Vector

ctypedef uint16_t Slot  # Where a sprite is in its world's block. Slot 0 means no sprite.
ctypedef uint64_t Passes  # A set of passes: pass i is bit i mod 64, so it may name too many.

cdef enum:
    MAX_SPRITES = 60000
    MAX_TIMERS = 20000
    MAX_COUNTERS = 8
    MAX_PLAYERS = 2
    MAX_REFUSALS = 25  # One more ends the game, as so many warnings do in the reference.
    MAX_WORK = 20000000  # Sprites looked at in one tick.
    COPY_WORK = 3  # Copying a sprite takes as long as looking at so many,
    UPDATE_WORK = 12  # and updating one as so many.

cdef enum:
    ACTION_NIL, ACTION_UP, ACTION_LEFT, ACTION_DOWN, ACTION_RIGHT, ACTION_USE, ACTION_COUNT

cdef enum:
    AT_RANDOM = -1  # As `World.reply`.

cdef enum:
    PLAYING, WON, LOST

# The tick cannot raise, so it leaves one of these in `World.error` and stops early.
cdef enum:
    NO_ERROR, TOO_MANY_SPRITES, TOO_MANY_TIMERS, TOO_MUCH_WORK, OUT_OF_MEMORY

# Sprite.flags
cdef enum:
    ORIENTED = 1
    LAUNCHED = 2  # Past its first passive move, which only rests.
    FROM_AVATAR = 4
    ON_GROUND = 8
    IN_WATER = 16
    OF_PLAYER_1 = 32  # That player's avatar, now or before, or something that it has shot.
    DISABLED = 64  # A killed avatar. It keeps its place and still collides.
    DYING = 128  # On the kill list, until the end of the tick.
    TARGETED = 256  # A chaser remembers its slot, which is therefore never reused.
    MOVED = 512  # In Scratch.moved.
    TOUCHING = 1024  # In Scratch.touching.
    AWAKE = 2048  # In the list that starts at World.awake.


cdef struct WanderState:
    int repeats
    int direction

cdef struct SpawnState:
    int made
    int first_tick
    int stype

cdef struct ChaseState:
    Slot target
    uint16_t has_fallback
    int fallback_x
    int fallback_y

cdef struct AvatarState:
    int facing
    int last_block_tick

# What a sprite's class remembers between updates.
cdef union ClassState:
    WanderState wander
    SpawnState spawn
    ChaseState chase
    AvatarState avatar

# The cells of the index that a rectangle reaches into.
cdef struct CellRange:
    uint16_t column
    uint16_t row
    uint16_t columns
    uint16_t rows

# The pixels within which a sprite can move without meeting anything; see contacts.pxd.
cdef struct FreeArea:
    uint16_t left
    uint16_t top
    uint16_t right  # 0 if it has none.
    uint16_t bottom

cdef struct SpriteType

# In the block each sprite is followed by its amount of every resource; see `resources_of`.
cdef struct Sprite:
    Rect rect
    Rect last  # The rect before its latest update.
    const SpriteType* type
    FreeArea free_area
    Slot[4] next_in_cell
    uint16_t itype
    uint16_t flags
    Slot slot
    Slot next  # Its type's own list, in creation order.
    Slot previous
    Slot next_awake
    CellRange cell_range
    int id
    int lastmove  # Updates since its last step.
    int age
    Vector orientation
    double speed
    double rotation
    int health
    int max_health
    ClassState memory

# A type's own list: its direct instances.
cdef struct SpriteList:
    Slot first
    Slot last
    uint16_t count
    uint16_t disabled

cdef struct Timer:
    int due
    int rule

cdef struct Collision:
    bint from_avatar
    int active_type
    int passive_type
    int active_id
    int passive_id
    int x
    int y
    int player  # Whose the active sprite is.

# One execution of a rule, for the debugger. Absent sprites have type -1.
cdef struct Execution:
    int rule
    int first_type
    int first_id
    int second_type
    int second_id
    int x
    int y
    int64_t score  # For the world's seat, as is the next.
    bint avatar_dead  # By the time that it had run.
    int64_t opponents_score

cdef struct TypeList:
    const int* items
    int length

# The parameters and derived facts of a type that need no pointers.
cdef struct TypeParameters:
    int cooldown
    int order  # Its place in the sprite order, or -1 for a type that is never updated.
    bint continuous
    bint drifts  # Subject to passive movement.
    bint stationary
    bint rotates_in_place
    bint idle  # Its update would do nothing but keep `last` and `lastmove`.
    bint fixed  # Nothing can change it, so it lives in the scenery and is never copied.
    bint piles_up  # Thousands may lie in one cell, so they are kept out of the cells' chains.
    bint is_avatar  # Agents see it as one, whatever its class.
    bint avatar_class
    bint tests_ground
    Passes ground_passes  # Those in which it may land. It joins them even when it overlaps nothing.
    bint is_static
    bint solid
    int hidden_from  # A bit for each player.
    bint creates
    bint updates_in_bulk  # Its class updates all its sprites in one call.
    int time_to_live
    int health_limit
    int[ACTION_COUNT] actions  # An avatar's action list.
    int action_count
    int action_mask
    int resource  # What it gives when collected, or -1.
    int resource_value
    int exit_type  # Where it leads when used as a portal, or -1.
    double mass
    double gravity
    double friction
    double max_speed
    double jump_strength

cdef struct SpriteType:
    TypeParameters params
    void* behaviour  # A borrowed Behaviour.
    Passes edge_passes
    bint meets_sprites
    bint meets_scenery
    bint meets_piles
    bint is_chained  # In the cells' chains, because others look for it there.
    TypeList family  # Ancestors, itself, descendants: the lists that make up its members.
    TypeList singletons  # The types that must have no members for one to be created.
    const int* rank  # For each type its place in `family`, or -1.
    const Passes* meets  # For each type the passes with this one first and that one second.
    Sprite* template

cdef struct RuleParameters:
    int[MAX_PLAYERS] score
    int[MAX_PLAYERS] kill_score
    uint64_t bit  # Its place in World.unscored_rules, or 0 if its effect always scores.
    int allowed  # The verdict bits that count; see declared.pxd.
    int name  # The effect's number, for shields.
    int sprites_needed  # How many of the two sprites.
    bint batch
    int recreated_type  # A type whose whole list the effect may create anew, or -1.
    int subject  # The type that a TIME rule acts on, or -1.
    int period  # Ticks between firings of a repeating timer, or 0.
    int[MAX_COUNTERS] counter
    int[MAX_COUNTERS] counter_else

cdef struct Rule:
    void* effect  # A borrowed Effect.
    int index
    RuleParameters params

# One rule, applied to one pair of types.
cdef struct Pass:
    const Rule* rule
    int first
    int second  # -1 for an edge rule.

# How pixels map to the cells of the index, which wraps around at the edges.
cdef struct Grid:
    int64_t per_x  # 2^32 / the cell's width, rounded up.
    int64_t per_y
    int cell_width
    int cell_height
    int free_right  # No free area reaches beyond these, which lie on the screen and fit a `FreeArea`.
    int free_bottom
    int column_mask
    int row_mask
    int row_shift

# Something that holds for the rest of the tick: a shield, or a sprite already pulled.
cdef struct Memo:
    int topic
    int subject
    int detail

cdef enum:
    IN_SCENERY = 1 << 16  # Added to the slot of a partner that is there.
    MAX_PARTNERS = 5
    UNLISTED = MAX_PARTNERS + 1  # As a contact's count: each pass must search the cells for partners.

# The passes that a touching sprite wants, and the sprites that it has overlapped since it last moved.
cdef struct Contact:
    Passes passes
    int count
    int[MAX_PARTNERS] partners

# Working memory of the tick in progress. States can share it because a tick holds the GIL throughout.
cdef struct Scratch:
    Slot* moved  # Sprites whose place in the index is out of date.
    int moved_count
    Slot* touching  # Sprites that may be the first sprite of some pass.
    int touching_count
    Contact* contacts  # For each of those, by slot.
    Passes pending  # Passes that any sprite wants.
    Passes fresh  # Passes that a sprite has come to want since this was last cleared.
    Slot* dying
    int dying_count
    int kills  # A sprite that is killed twice counts twice.
    uint64_t* queue
    uint64_t* candidates
    Sprite** found
    Sprite** targets  # What the type being updated chases, where there are many of both.
    uint64_t* targets_by_x  # Each one's x, above its place in `targets`; sorted.
    int target_count  # 0 until they have been sorted.
    Buffer memos
    int updating  # The order of the type being updated.
    int updates
    int64_t work
    int64_t work_limit  # Beyond it the tick stops early.
    int64_t path_work  # Counted apart, since it depends on which paths are cached.
    Buffer* log  # Where to report executions, or NULL.

cdef struct LevelData:
    const SpriteType* types
    int type_count
    TypeList updated  # The types that act in phase 2, in their order.
    TypeList piling  # The types that pile up.
    const Rule* rules
    const Pass* passes
    int pass_count
    void** terminations  # Borrowed Terminations.
    int termination_count
    const int* resource_limits
    int resource_count
    int counter_count
    int player_count
    int max_created  # The most sprites that one update or effect can create.
    int sprite_cap  # No sprite is created while there are more.
    int block_size
    int last_tick  # The game is lost if it has not ended by then.
    Rect screen
    Grid grid
    size_t stride  # Bytes a sprite, with what follows it.
    size_t cells_offset
    size_t sprites_offset
    World* scenery
    void* paths  # A borrowed PathFinder, or NULL.
    Scratch* scratch

cdef struct Player:
    int64_t score
    int64_t previous_score
    uint64_t changed_resources  # A bit for each that a rule has changed. GVGAI lists those, even at 0.
    Slot avatar
    uint8_t action  # In the latest tick.
    uint8_t outcome  # The game ends for all players at once.

cdef struct World:
    const LevelData* level
    Scratch* scratch  # The same as `level.scratch`, which takes one more load.
    SpriteList* by_type  # The block: a list for each type, then the cells, then the sprites.
    Slot* cells
    char* sprites
    size_t stride
    int used  # Slots ever handed out, with slot 0.
    int capacity
    Slot free  # Slots to reuse, chained through `next`.
    Slot awake  # Sprites that the next tick must look at even if they do not move.
    uint8_t seat  # The player from whose side the game is seen. It has no bearing on the rules.
    int reply  # The action of that player's opponent in the next tick, or AT_RANDOM.
    int action  # That of the avatar which is being updated.
    int next_id
    int sprite_count  # As the reference counts for its cap: all that were created, less the kills.
    int refusals  # How many sprites the cap has kept from being created.
    int tick
    int ending  # The termination that ended the game, or -1.
    int error
    int work  # That of the latest tick: a measure of its time, which repeats.
    int next_end_check  # No termination can hold before this tick, unless a sprite comes or goes.
    bint may_end
    Player[MAX_PLAYERS] players
    uint64_t unscored_rules  # The rules whose latest execution paid no score.
    uint64_t generator
    uint64_t side_generator  # For the draws that the Java reference leaves unseeded, and replies.
    int[MAX_COUNTERS] counters
    Buffer timers  # Latest first, so that the next one is popped from the end.
    Buffer collisions


cdef inline Sprite* sprite_at(const World* world, Slot slot) noexcept:
    return <Sprite*>(world.sprites + slot * world.stride)


cdef inline int* resources_of(const Sprite* sprite) noexcept:
    return <int*>(sprite + 1)
