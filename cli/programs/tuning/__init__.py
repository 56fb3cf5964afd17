"""The parts of `tune`: a profile -> proposals -> search, by trials -> a layout file."""
