"""The page that ends a fight."""
