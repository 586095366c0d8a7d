"""Running a site: the server, backups, the audit, health checks and the demo."""
