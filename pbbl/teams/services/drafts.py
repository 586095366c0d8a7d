"""A member's draft in the team creator. It is his own scrap of paper, so saving it is no act."""

from uuid import UUID

from pbbl.leagues.acts import fresh, once_per_key
from pbbl.leagues.locks import league_lock
from pbbl.leagues.models import Act, Member
from pbbl.teams.drafts import TypedDraft
from pbbl.teams.models import SavedDraft

_ACTS_THAT_END_A_DRAFT = ("create_team", "discard_draft")


def saved_draft(member: Member) -> TypedDraft:
    row = SavedDraft.objects.filter(member=member).first()
    return TypedDraft(row.typed, row.other_races) if row else TypedDraft()


def save_draft(member: Member, draft: TypedDraft, *, page: UUID | None = None) -> None:
    """`page` is the token of a form that saves as it goes, and so may arrive after its end."""
    columns = {"typed": draft.typed, "other_races": draft.other_races}
    with league_lock(member.league_id):
        if page is None or not _has_ended(member, page):
            SavedDraft.objects.update_or_create(member=fresh(member), defaults=columns)


@once_per_key("discard_draft")
def discard_draft(act: Act) -> None:
    """An act only so that its page is known to have ended. It is in no log."""
    act.is_news = False
    end_draft(act)


def end_draft(act: Act) -> None:
    assert act.by
    SavedDraft.objects.filter(member=act.by).delete()


def _has_ended(member: Member, page: UUID) -> bool:
    endings = Act.objects.filter(by=member, kind__in=_ACTS_THAT_END_A_DRAFT)
    return endings.filter(key__contains=str(page)).exists()
