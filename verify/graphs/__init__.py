"""Batches, file formats, catalogues, families, random models and strategies."""
