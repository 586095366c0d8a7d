"""The squares of the pitch. The kicking team attacks towards x = 26, and its right is y + 1."""

Square = tuple[int, int]

LENGTH = 26
WIDTH = 15
LAST_OF_OWN_HALF = 13
GOAL: tuple[Square, ...] = ((26, 8), (26, 7), (26, 9))
SQUARES: tuple[Square, ...] = tuple(
    (x, y) for x in range(1, LENGTH + 1) for y in range(1, WIDTH + 1)
)
SCATTER: dict[int, Square] = {
    1: (-1, -1),
    2: (0, -1),
    3: (1, -1),
    4: (-1, 0),
    5: (1, 0),
    6: (-1, 1),
    7: (0, 1),
    8: (1, 1),
}


def is_on_the_pitch(square: Square) -> bool:
    """Whether the square is on the pitch, end zones included."""
    return 1 <= square[0] <= LENGTH and 1 <= square[1] <= WIDTH


def is_wide(square: Square) -> bool:
    """Whether the square is in a wide zone."""
    return square[1] <= 4 or square[1] >= 12


def squares_between(one: Square, other: Square) -> int:
    """Returns the number of steps between two squares. A diagonal counts as one."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def moved(square: Square, by: Square) -> Square:
    """Returns the square that is that offset away."""
    return square[0] + by[0], square[1] + by[1]
