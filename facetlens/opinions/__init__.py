"""Encode once, ask anything: what reviews say of any typed dimension."""
