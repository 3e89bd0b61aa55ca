"""One cog for each family of slash commands."""
