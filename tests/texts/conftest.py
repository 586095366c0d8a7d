import pytest

from pbbl.rules.presets import TO_THE_LETTER


@pytest.fixture
def cast(cast):
    """A league that plays both texts to the letter, as a new one does."""
    cast.set_rules(**TO_THE_LETTER)
    return cast
