"""Pretrained encoders: fetching, preparing and running them."""
