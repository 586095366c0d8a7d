"""The models of posts, Discord deliveries, notifications and feed keys."""

from django.db import models
from django.db.models.functions import Concat
from django.utils import timezone

from pbbl.leagues.models import League, Member, new_token


class Post(models.Model):
    """What the league has been told: on its front page, in its feed and on Discord."""

    class Kind(models.TextChoices):
        REPORT = "report"
        NEWS = "news"  # By a commissioner.
        NOTICE = "notice"  # It posted itself.

    league = models.ForeignKey(League, models.CASCADE, related_name="posts")
    kind = models.CharField(max_length=10, choices=Kind)
    subject = models.CharField(max_length=60)  # One post for each, such as `fixture-7`.
    title = models.CharField(max_length=300)
    text = models.TextField()  # Markdown.
    link = models.CharField(max_length=200)
    by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    is_pinned = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "subject"], name="one_post")]
        indexes = [models.Index(fields=["league", "-at"], name="posts_newest_first")]

    def __str__(self) -> str:
        return self.title


class Webhook(models.Model):
    """A league's Discord webhook. It stores no host, so a post can go nowhere but Discord."""

    league = models.OneToOneField(League, models.CASCADE, related_name="webhook")
    discord_id = models.CharField(max_length=25)
    token = models.CharField(max_length=200)
    thread_id = models.CharField(max_length=25, blank=True)
    origin = models.CharField(max_length=200)  # Of this site, for the links in a post.
    # The `target` that Discord said it does not know. A new address differs, and so is tried.
    refused_target = models.CharField(max_length=230, blank=True, default="")

    def __str__(self) -> str:
        return f"The webhook whose id ends in {self.discord_id[-4:]}"

    @property
    def target(self) -> str:
        return f"{self.token}/{self.thread_id}"

    @property
    def is_refused(self) -> bool:
        return self.refused_target == self.target

    @classmethod
    def refused(cls) -> "models.QuerySet[Webhook]":
        return cls.objects.filter(refused_target=Concat("token", models.Value("/"), "thread_id"))


class Delivery(models.Model):
    """One message to Discord."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"

    league = models.ForeignKey(League, models.CASCADE, related_name="deliveries")
    title = models.CharField(max_length=320)
    text = models.TextField()
    link = models.CharField(max_length=200)
    subject = models.CharField(max_length=60, blank=True)  # That of its post.
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    detail = models.CharField(max_length=200, blank=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title


class Notification(models.Model):
    class Kind(models.TextChoices):
        RESULT = "result", "A result to confirm, disputed or corrected"
        PETITION = "petition", "A petition decided"
        DEADLINE = "deadline", "A draw, or a deadline near"
        TIME = "time", "A time to play: offered, agreed, off or tomorrow"
        BILL = "bill", "A bill"
        OFFER = "offer", "An offer"
        MEMBERS = "members", "A change of members"
        RULES = "rules", "A change of rules, a ruling on gold or a bounty"

    member = models.ForeignKey(Member, models.CASCADE, related_name="notifications")
    kind = models.CharField(max_length=10, choices=Kind)
    subject = models.CharField(max_length=60)  # He is told of each once.
    text = models.CharField(max_length=300)
    link = models.CharField(max_length=200)
    is_shown = models.BooleanField()  # False if he wants this kind only by mail.
    is_read = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "subject"], name="told_once")]

    def __str__(self) -> str:
        return self.text


class Subscription(models.Model):
    """How a member wants to be reached. With no row, he gets every kind on the site."""

    class LastMail(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        REFUSED = "refused"  # The mail server will not take this address.
        FAILED = "failed"  # For any other cause.

    member = models.OneToOneField(Member, models.CASCADE, related_name="subscription")
    hidden = models.JSONField(default=list)  # Kinds of notification.
    mailed = models.JSONField(default=list)
    email = models.EmailField(blank=True)
    email_code = models.CharField(max_length=32, blank=True)  # Until the address is confirmed.
    last_mail = models.CharField(max_length=10, choices=LastMail, default=LastMail.SENT)

    def __str__(self) -> str:
        return f"The subscription of {self.member}"

    @property
    def can_be_mailed(self) -> bool:
        return bool(self.email) and not self.email_code


class FeedKey(models.Model):
    """The secret in a member's addresses for the feeds of a members-only league."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token)

    def __str__(self) -> str:
        return f"The feed key of {self.member}"
