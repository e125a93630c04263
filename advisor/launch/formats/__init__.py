"""Finding launches in scripts and manifests, without running anything, and editing them in place."""
