"""Reading and writing a league's news, and connecting it to Discord."""

from django.core.paginator import Page
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.functional import cached_property

from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.edit_forms import EditForm, Replaces
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.addresses import public_origin
from pbbl.leagues.edit_views import edit_view
from pbbl.leagues.kept_pages import KeptPage, render_kept
from pbbl.leagues.pages import actor
from pbbl.press.discord import origin_of
from pbbl.press.forms import NewsForm, WebhookForm
from pbbl.press.models import Post, Webhook
from pbbl.press.posts import DELIVERIES_SHOWN
from pbbl.press.services import news

POSTS_A_PAGE = 20


def _news_item(request: LeagueRequest, news_id: int) -> Post:
    return get_object_or_404(request.league.posts.select_related("by"), subject=f"news-{news_id}")


class NewsPage(KeptPage):
    template_name = "press/news.html"

    @cached_property
    def page(self) -> Page[Post]:
        posts = self.league.posts.select_related("by").order_by("-is_pinned", "-at", "-id")
        return self.paginate(posts, POSTS_A_PAGE)


@league_view(Access.READER)
def index(request: LeagueRequest) -> HttpResponse:
    return render_kept(request, NewsPage(request))


@league_view(Access.READER)
def item(request: LeagueRequest, news_id: int) -> HttpResponse:
    context = {"post": _news_item(request, news_id), "news_id": news_id}
    return render(request, "press/item.html", context)


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def write(request: LeagueRequest, news_id: int | None = None) -> HttpResponse:
    post = None if news_id is None else _news_item(request, news_id)
    form = NewsForm(posted(request), initial=vars(post) if post else None)
    if form.is_valid() and "preview" not in request.POST:
        with refusals_on(form):
            saved = news.write_news(**actor(request), post=post, **form.cleaned_data)
            return done(request, "It is posted.", saved.link, form)
    return render_form(request, "press/write.html", form, post=post)


@league_view(Access.COMMISSIONER, POST)
def remove(request: LeagueRequest, post_id: int) -> HttpResponse:
    post = get_object_or_404(request.league.posts, pk=post_id)
    if not is_confirmed(request):
        loss = "Its text is deleted from the site and its feed. A copy in Discord stays there."
        return ask_first(request, f"Remove “{post}”?", [loss], button="Remove it")
    news.remove_post(**actor(request), post=post)
    return done(request, "It is removed.", request.league.url("news"))


def _channel(webhook: Webhook | None) -> Replaces:
    if webhook is None:
        return Replaces(None, "The channel was disconnected after you opened the page.")
    warning = "Another channel was connected after you opened the page."
    return Replaces((webhook.discord_id, webhook.thread_id), warning)


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def discord(request: LeagueRequest) -> HttpResponse:
    webhook = Webhook.objects.filter(league=request.league).first()
    is_disconnecting = "disconnect" in request.POST
    disconnect = EditForm(
        request.POST if is_disconnecting else None,
        replaces=_channel(webhook) if webhook else None,
    )
    if disconnect.is_valid():
        if not is_confirmed(request):
            loss = "The site forgets the webhook's address. To connect again, copy it from Discord."
            return ask_first(request, "Disconnect Discord?", [loss], button="Disconnect")
        news.remove_webhook(**actor(request))
        return done(request, "Disconnected.", request.path)
    if "resend" in request.POST:
        news.resend_failed(**actor(request))
        return done(request, "Sending them again.", request.path)
    form = WebhookForm(None if is_disconnecting else posted(request), replaces=_channel(webhook))
    refused = webhook.refused_target if webhook else ""
    if form.is_valid() and Webhook(**form.cleaned_data["address"]).target == refused:
        form.add_error("address", "Discord no longer knows that address. Make a new webhook.")
    if form.is_valid():
        origin = public_origin(request)
        news.set_webhook(**actor(request), address=form.cleaned_data["address"], origin=origin)
        return done(request, "Connected. A first message is on its way.", request.path)
    deliveries = request.league.deliveries.defer("text")
    context = {
        "form": form,
        "disconnect": disconnect,
        "connected": str(webhook or ""),
        "is_refused": webhook is not None and webhook.is_refused,
        "has_no_links": webhook is not None and not origin_of(webhook),
        "deliveries": deliveries.order_by("-id")[:DELIVERIES_SHOWN],
        "failed": deliveries.filter(state="failed").count(),
    }
    status = 422 if form.errors or disconnect.errors else 200
    return render(request, "press/discord.html", context, status=status)
