"""From a blow to its injury: DR, wounding and knockback (B377-B381)."""
