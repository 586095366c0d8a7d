"""Where a league writes its own rules and catalogue, and stakes its bounties."""
