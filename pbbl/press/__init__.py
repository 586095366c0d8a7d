"""Telling people what happened: news, notifications, mail and Discord."""
