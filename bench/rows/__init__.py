"""The benchmark's rows, a module for each area."""
