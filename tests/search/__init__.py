"""A seeded search for launches that an engine refuses and `check` lets pass. See docs/figures.md."""
