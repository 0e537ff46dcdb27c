"""Adventures as the GM prepares them."""
