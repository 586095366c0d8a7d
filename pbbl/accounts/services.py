"""Who owns the site, and who may found a league on it."""

from collections.abc import Iterable

from django.contrib.auth.models import AnonymousUser
from django.db import transaction

from pbbl.accounts.models import SiteSettings, User
from pbbl.core.refusals import Forbidden


def claim_site_if_new(*, user: User) -> None:
    SiteSettings.objects.get_or_create(id=1, defaults={"owner": user})


def site_is_new() -> bool:
    return not SiteSettings.objects.exists()


def owns_site(user: User | AnonymousUser) -> bool:
    return isinstance(user, User) and SiteSettings.objects.filter(owner=user).exists()


def require_owner(user: User | AnonymousUser) -> User:
    if not isinstance(user, User) or not owns_site(user):
        raise Forbidden("Only the site's owner can do that.")
    return user


def site_owner() -> User:
    return SiteSettings.objects.select_related("owner").get().owner


def may_found_league(user: User | AnonymousUser) -> bool:
    if not isinstance(user, User):
        return False
    open_to_all = SiteSettings.objects.filter(founders=SiteSettings.Founders.ANYONE)
    return user.may_found_leagues or owns_site(user) or open_to_all.exists()


@transaction.atomic
def edit_site(*, by: User, founders: str, chosen: Iterable[User], heir: User | None) -> None:
    require_owner(by)
    SiteSettings.objects.update(founders=founders, owner=heir or by)
    User.objects.filter(may_found_leagues=True).update(may_found_leagues=False)
    User.objects.filter(pk__in=[user.pk for user in chosen]).update(may_found_leagues=True)
