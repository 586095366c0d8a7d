"""The pages for news, Discord and notifications."""
