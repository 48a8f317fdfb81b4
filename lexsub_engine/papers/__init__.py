"""The methods `lexsubdis` and `presiuniv`, which rank and filter as their papers do."""
