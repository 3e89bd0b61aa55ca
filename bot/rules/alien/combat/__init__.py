"""ALIEN fights: actions, attacks, stunts and creatures."""
