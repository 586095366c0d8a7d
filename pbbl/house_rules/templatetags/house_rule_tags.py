"""Filters that put a league's own rules into words."""

from django import template

from pbbl.rules.house import odds, sentences

register = template.Library()
register.filter("in_words", sentences.sentence)
register.filter("average_gold", odds.average_in_words)
