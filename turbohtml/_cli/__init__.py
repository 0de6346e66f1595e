"""The parts of the `turbohtml` command."""
