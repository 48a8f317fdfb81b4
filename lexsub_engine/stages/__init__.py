"""The steps from a target to its ranked substitutes. A method is a choice of them."""
