"""Tags for the addresses of photos, and for the club's tabs."""

from django import template
from django.template import Context

from pbbl.club.models import Photo, Subject
from pbbl.club.subjects import kind_of
from pbbl.leagues.kept_pages import kept_value
from pbbl.leagues.models import League

register = template.Library()


@register.simple_tag(takes_context=True)
def album_url(context: Context, subject: Subject) -> str:
    league: League = context["league"]
    return league.url(kind_of(subject).album, subject.pk)


@register.simple_tag(takes_context=True)
def photo_url(context: Context, photo: Photo, *, small: bool = False) -> str:
    league: League = context["league"]
    return f"{league.url('small_photo' if small else 'photo', photo.pk)}?v={photo.stamp}"


@register.filter
def has_pages(league: League) -> bool:
    return kept_value(league, "has-pages", league.pages.exists)


@register.filter
def has_photos(league: League) -> bool:
    return kept_value(league, "has-photos", league.photos.on_show().exists)
