"""Kubernetes containers, and the resources whose operators add to them."""
