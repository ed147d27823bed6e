"""The register of signed contracts."""
