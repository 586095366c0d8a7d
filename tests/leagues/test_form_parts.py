import pytest
from django.forms import ValidationError

from pbbl.core.fields import GoldField, NameField


@pytest.mark.parametrize("written", ["90", "90k", " 90 K", "90000", "90,000", "90.000"])
def test_gold_is_read_as_coaches_write_it(written):
    assert GoldField().clean(written) == 90_000


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("2,000", "Is that 2k or 2,000k"),
        ("90,500", "whole thousands"),
        ("9.5k", "whole thousands"),
        ("-10k", "From 0k"),
        ("9" * 5_000, "whole thousands"),
    ],
)
def test_unclear_gold_is_refused(written, cause):
    with pytest.raises(ValidationError, match=cause):
        GoldField().clean(written)


def test_a_name_is_one_line():
    assert NameField().clean("  D'Örk\r\n the\x07 Bold ") == "D'Örk the Bold"
