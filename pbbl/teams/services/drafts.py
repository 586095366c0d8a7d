"""A member's draft in the team creator. It is his own scrap of paper, so saving it is no act."""

from uuid import UUID

from django.db import transaction

from pbbl.leagues.acts import locked, once_per_key
from pbbl.leagues.models import Act, Member
from pbbl.teams.drafts import TypedDraft
from pbbl.teams.models import SavedDraft

_ACTS_THAT_END_A_DRAFT = ("create_team", "discard_draft")


def saved_draft(member: Member) -> TypedDraft:
    row = SavedDraft.objects.filter(member=member).first()
    return TypedDraft(row.typed, row.other_races) if row else TypedDraft()


@transaction.atomic
def save_draft(member: Member, draft: TypedDraft, *, page: UUID | None = None) -> None:
    """`page` is the token of a form that saves as it goes, and so may arrive after its end."""
    locked(member)
    if page and _has_ended(member, page):
        return
    columns = {"typed": draft.typed, "other_races": draft.other_races}
    SavedDraft.objects.update_or_create(member=member, defaults=columns)


@once_per_key("discard_draft")
def discard_draft(act: Act) -> None:
    """An act only so that its page is known to have ended. It is in no log."""
    act.is_news = False
    end_draft(act)


def end_draft(act: Act) -> None:
    assert act.by
    SavedDraft.objects.filter(member=locked(act.by)).delete()


def _has_ended(member: Member, page: UUID) -> bool:
    endings = Act.objects.filter(by=member, kind__in=_ACTS_THAT_END_A_DRAFT)
    return endings.filter(key__contains=str(page)).exists()
