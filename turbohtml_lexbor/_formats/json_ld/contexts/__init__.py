"""From `@context` to the active context."""
