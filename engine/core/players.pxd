"""A world's players, and how things look from its seat."""

from tickscope.engine.core.layout cimport (
    LOST, OF_PLAYER_1, PLAYING, WON, Collision, Player, Sprite, World, sprite_at,
)


cdef inline const Player* seated(const World* world) noexcept:
    return &world.players[world.seat]


cdef inline int opponent(const World* world) noexcept:
    """In a game for one, a player who has no avatar and never scores."""
    return 1 - world.seat


cdef inline Sprite* avatar_of_player(const World* world, int player) noexcept:
    return sprite_at(world, world.players[player].avatar)


cdef inline Sprite* own_avatar(const World* world) noexcept:
    return avatar_of_player(world, world.seat)


cdef inline int owner_of(const Sprite* sprite) noexcept:
    """As in the reference, an avatar that a rule has made belongs to player 0."""
    return sprite.flags & OF_PLAYER_1 != 0


cdef inline void give_avatar(World* world, int player, Sprite* avatar) noexcept:
    world.players[player].avatar = avatar.slot
    avatar.flags |= OF_PLAYER_1 * player


cdef inline bint is_hidden(const World* world, int itype) noexcept:
    return world.level.types[itype].params.hidden_from >> world.seat & 1


cdef inline bint is_own(const World* world, const Collision* collision) noexcept:
    return collision.player == world.seat


cdef inline bint is_suffered(const World* world, const Collision* collision) noexcept:
    """Whether it is the opponent's, and the seat's avatar was the other sprite."""
    return not is_own(world, collision) and collision.passive_id == own_avatar(world).id


cdef inline Collision as_suffered(const World* world, const Collision* collision) noexcept:
    """The same collision, with the seat's avatar as the active sprite."""
    cdef const Sprite* avatar = own_avatar(world)
    return Collision(
        False, collision.passive_type, collision.active_type, collision.passive_id, collision.active_id,
        avatar.rect.x, avatar.rect.y, world.seat,
    )


cdef inline bint is_over(const World* world) noexcept:
    return world.players[0].outcome != PLAYING


cdef inline void end_game(World* world, int winners) noexcept:
    """`winners` has a bit for each."""
    cdef int player
    for player in range(world.level.player_count):
        world.players[player].outcome = WON if winners >> player & 1 else LOST
