"""An index of the rules that Ordeal runs, one TOML file a topic. It feeds /help and the manual's rules pages."""
