"""The views of the live screens, and of everything that is done from them."""
