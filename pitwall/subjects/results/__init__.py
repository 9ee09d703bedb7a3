"""The classification of a race or a sprint."""
