"""The services for news, the Discord webhook and members' subscriptions."""
