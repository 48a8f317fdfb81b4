"""Synonyms and simpler words that fit the sentence."""
