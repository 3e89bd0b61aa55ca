"""/feat: physical feats (B349-B357)."""
