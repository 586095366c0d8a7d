"""Saving a member's draft in the team creator. It is private, so a save records no act."""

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


def last_page(member: Member) -> str:
    """The token of the page that saved the draft."""
    return SavedDraft.objects.filter(member=member).values_list("page", flat=True).first() or ""


def save_draft(member: Member, draft: TypedDraft, *, page: UUID) -> None:
    columns = {"typed": draft.typed, "other_races": draft.other_races, "page": str(page)}
    with league_lock(member.league_id):
        SavedDraft.objects.update_or_create(member=fresh(member), defaults=columns)


def save_as_he_types(member: Member, draft: TypedDraft, *, page: UUID, opened_from: str) -> bool:
    """Saves the draft, unless another page has since this one opened: then it returns False."""
    with league_lock(member.league_id):
        if last_page(member) not in ("", opened_from, str(page)):
            return False
        if not _has_ended(member, page):  # A save may arrive after its page made the team.
            save_draft(member, draft, page=page)
        return True


@once_per_key("discard_draft")
def discard_draft(act: Act) -> None:
    """Deletes the draft. It is an act, shown in no log, so that its page is known to have ended."""
    act.changes_shared_pages = False
    end_draft(act)


def end_draft(act: Act) -> None:
    assert act.by
    SavedDraft.objects.filter(member=act.by).delete()


def _has_ended(member: Member, page: UUID) -> bool:
    endings = Act.objects.filter(by=member, kind__in=_ACTS_THAT_END_A_DRAFT)
    return endings.filter(key__contains=str(page)).exists()
