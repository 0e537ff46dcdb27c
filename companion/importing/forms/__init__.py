"""A reader for each form that tables come in. They all give Listings."""
